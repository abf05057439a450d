"""Random keys, clicks and resizes over every screen: python -m benchmarks.ui.fuzz [--seed N]."""

import argparse
import tempfile
from pathlib import Path
from unittest.mock import patch

from tests.ui.fuzzing import every_screen, fuzz


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--events", type=int, default=10_000)
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        patch("platformdirs.user_config_path", return_value=Path(folder, "config")),
        patch("platformdirs.user_data_path", return_value=Path(folder, "data")),
    ):
        got = fuzz(options.seed, options.events, spell=100)
    for name in sorted(every_screen(), key=lambda name: (-got[name], name)):
        print(f"{got[name]:>7,}  {name}")
    print(f"{got.total():>7,}  events, and no crash")
    if missed := every_screen() - set(got):
        raise SystemExit(f"Never reached: {', '.join(sorted(missed))}")


if __name__ == "__main__":
    main()
