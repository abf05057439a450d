import pytest

from tests.cli.conftest import cli  # noqa: F401


@pytest.fixture(autouse=True)
def journals(tmp_path_factory, monkeypatch):
    """Each test has journals of its own, and leaves none in the user's cache."""
    folder = tmp_path_factory.mktemp("journals")
    monkeypatch.setattr("command.trials.sweeps.journal.journal_folder", lambda: folder)
    return folder
