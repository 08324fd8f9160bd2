"""JUnit XML. An undecided case is an `error`: `skipped` would show green."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from xml.etree import ElementTree

from ..files.reading import PathLike
from ..files.writing import write_file
from ..text import harmless
from ..verdicts import Verdict

UNREADABLE = "unreadable"
"""Stands for the verdict where the input could not be read."""
_ELEMENTS: dict[str, str] = {
    Verdict.REFUTED: "failure",
    Verdict.UNDECIDED: "error",
    UNREADABLE: "error",
}


@dataclass(frozen=True)
class Case:
    name: str
    verdict: str
    summary: str
    details: Sequence[str] = ()
    seconds: float = 0.0


def write_junit(path: PathLike, title: str, cases: Sequence[Case]) -> None:
    kinds = Counter(_ELEMENTS.get(case.verdict) for case in cases)
    totals = {"tests": len(cases), "failures": kinds["failure"], "errors": kinds["error"]}
    shared = {"name": title, **{key: str(number) for key, number in totals.items()}}
    root = ElementTree.Element("testsuites", shared)
    suite = ElementTree.SubElement(root, "testsuite", shared)
    names: Counter[str] = Counter()
    for case in cases:
        name = harmless(case.name)
        while names[name]:  # GitLab drops a case whose name repeats
            names[name] += 1
            name = f"{name} ({names[name]})"
        names[name] += 1
        element = ElementTree.SubElement(
            suite, "testcase", classname=title, name=name, time=f"{case.seconds:.3f}"
        )
        if kind := _ELEMENTS.get(case.verdict):
            body = ElementTree.SubElement(
                element, kind, message=harmless(case.summary), type=case.verdict
            )
        else:
            body = ElementTree.SubElement(element, "system-out")
        body.text = "\n".join(map(harmless, case.details or [case.summary]))
    ElementTree.indent(root)
    body_text = ElementTree.tostring(root, encoding="unicode")
    write_file(path, f'<?xml version="1.0" encoding="utf-8"?>\n{body_text}\n')
