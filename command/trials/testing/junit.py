"""Test results as the JUnit XML that CI services read."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from xml.etree import ElementTree

from command.base.errors import printable

Status = Literal["passed", "failed", "invalid"]


@dataclass(frozen=True)
class Case:
    path: str
    status: Status
    lines: Sequence[str] = ()  # what went wrong
    seconds: float = 0
    files: Sequence[Path] = ()  # left by a failure


def junit_xml(cases: Sequence[Case]) -> bytes:
    """The report. `printable` spells out every character that XML cannot hold."""
    tally = Counter(case.status for case in cases)
    totals = {
        "name": "command-battle",
        "tests": str(len(cases)),
        "failures": str(tally["failed"]),
        "errors": str(tally["invalid"]),
        "time": f"{sum(case.seconds for case in cases):.3f}",
    }
    root = ElementTree.Element("testsuites", totals)
    ElementTree.SubElement(root, "testsuite", totals).extend(map(_element, cases))
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, "utf-8", xml_declaration=True)) + b"\n"


def _element(case: Case) -> ElementTree.Element:
    path, lines = printable(case.path), [printable(line) for line in case.lines]
    element = ElementTree.Element(
        "testcase", classname="scenarios", name=path, file=path, time=f"{case.seconds:.3f}"
    )
    if case.status != "passed":
        tag = "failure" if case.status == "failed" else "error"
        ElementTree.SubElement(element, tag, message=lines[0].strip()).text = "\n".join(lines)
    if case.files:
        attachments = (printable(f"[[ATTACHMENT|{file}]]") for file in case.files)
        ElementTree.SubElement(element, "system-out").text = "\n".join(attachments)
    return element
