import pytest

from command.ui.toolkit import theme
from tests.ui.staged import Player, StagedBattle


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    """Saves and options never touch those of whoever runs the tests."""
    monkeypatch.setattr("platformdirs.user_config_path", lambda *_, **__: tmp_path / "config")
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "data")
    yield
    theme.use_palette(colour_blind=False)


@pytest.fixture
def player():
    return Player(StagedBattle())
