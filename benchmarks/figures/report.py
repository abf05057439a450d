"""Keeps each study's latest result, and writes them all into docs/validation.md."""

import json
from collections.abc import Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

from benchmarks.figures.study import Study

FORMAT = 1
RESULTS = Path(__file__).with_name("results.json")
PAGE = Path(__file__).parents[2] / "docs" / "validation.md"
MARKER = "<!-- Everything below is written by `python -m benchmarks.validation --write`. -->"

# Runs, processor seconds, [measured, met] under each row's name, and any tally.
Result = dict[str, Any]
Sections = Mapping[str, Sequence[Study]]


def read_results() -> dict[str, Result]:
    return json.loads(RESULTS.read_text("utf-8"))["studies"] if RESULTS.exists() else {}


def record(name: str, result: Result, sections: Sections) -> None:
    known = read_results() | {name: result}
    names = [study.name for studies in sections.values() for study in studies]
    results = {each: known[each] for each in names if each in known}
    text = json.dumps({"format": FORMAT, "studies": results}, indent=1, ensure_ascii=False)
    RESULTS.write_text(text + "\n", "utf-8")
    introduction = PAGE.read_text("utf-8").partition(MARKER)[0]
    PAGE.write_text(f"{introduction}{MARKER}\n\n{tables(sections, results)}", "utf-8")


def tables(sections: Sections, results: Mapping[str, Result]) -> str:
    lines, verdicts = [], []
    for title, studies in sections.items():
        lines += ["", f"## {title}", "", "| What | Target | Measured | Runs | Result |"]
        lines.append("|---|---|---|---|---|")
        for study in studies:
            result = results.get(study.name, {"runs": 0, "rows": {}})
            runs = f"{result['runs']:,}" + f" of {study.runs:,}" * (result["runs"] < study.runs)
            for row in study.rows:
                measured, met = result["rows"].get(row.what, ("not measured", False))
                verdicts.append(met)
                verdict = "met" if met else "**MISS**"
                lines.append(f"| {row.what} | {row.target} | {measured} | {runs} | {verdict} |")
        lines.append("")
        for method, alike in groupby(studies, lambda study: study.method):
            lines.append(f"- {', '.join(f'`{study.name}`' for study in alike)}: {method}")
    minutes = sum(result["seconds"] for result in results.values()) / 60
    summary = (
        f"{sum(verdicts)} of {len(verdicts)} figures are met. "
        f"These runs took {minutes:.0f} minutes of processor time."
    )
    return "\n".join([summary, *lines, ""])
