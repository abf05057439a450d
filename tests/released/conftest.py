from tests.cli.conftest import cli  # noqa: F401
from tests.trials.conftest import journals  # noqa: F401
