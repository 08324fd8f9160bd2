"""An audit as JSON. Counts are decimal strings."""

from fractions import Fraction
from typing import Any

from ..audit.results import Audit, Counterexample, Diagnosis, Finding, ProgramAudit, TableAudit
from .audit import AnyAudit

Json = dict[str, Any]


def document(result: AnyAudit) -> Json:
    if isinstance(result, ProgramAudit):
        return _program(result)
    if isinstance(result, Audit):
        basis: Json = {
            "board": result.board.name,
            "evidence": result.evidence,
            "source": result.source,
        }
    else:
        basis = {
            "sequence": result.template,
            "of": result.of,
            "evidence": result.evidence,
            "out_of_reach": result.out_of_reach,
        }
    tables = [_table(table) for table in result.tables]
    return {
        "verdict": result.verdict,
        **basis,
        "findings": [finding for table in tables for finding in table["findings"]],
        "diagnoses": [diagnosis for table in tables for diagnosis in table["diagnoses"]],
        "tables": tables,
    }


def _table(table: TableAudit) -> Json:
    file = {"file": table.name}
    return {
        "name": table.name,
        "verdict": table.verdict,
        "summary": table.summary,
        "reading": table.reading,
        "findings": [_finding(finding) | file for finding in table.findings],
        "diagnoses": [_diagnosis(diagnosis) | file for diagnosis in table.diagnoses],
        "settled": table.settled,
        "line": table.line,
        "ignored": [
            {"line": one.line, "text": one.text, "reason": one.reason} for one in table.ignored
        ],
    }


def _finding(finding: Finding) -> Json:
    expected = finding.expected
    term = {} if finding.n is None else {"n": finding.n}
    return {
        **term,
        "k": finding.k,
        "claimed": finding.claimed,
        "expected": expected
        if expected is None or isinstance(expected, Fraction)
        else str(expected),
        "line": finding.line,
        "text": finding.text,
    }


def _diagnosis(diagnosis: Diagnosis) -> Json:
    lines = {"lines": diagnosis.lines} if diagnosis.lines else {}
    return {"id": diagnosis.id, "text": diagnosis.text, **lines}


def _program(result: ProgramAudit) -> Json:
    names = [board.name for board in result.passed]
    failure = _counterexample(result.counterexample) if result.counterexample else None
    return {
        "verdict": result.verdict,
        "summary": result.summary,
        "evidence": result.evidence,
        "boards": len(names),
        "passed": names,
        "tried": names,
        "largest_passed": result.largest_passed.name if result.largest_passed else None,
        "unreached": [{"board": one.board.name, "reason": one.reason} for one in result.unreached],
        "counterexample": failure,
        "diagnoses": failure["diagnoses"] if failure else [],
    }


def _counterexample(failure: Counterexample) -> Json:
    findings = [_finding(finding) for finding in failure.findings]
    first = {key: findings[0][key] for key in ("k", "claimed", "expected")} if findings else {}
    return {
        "board": failure.board.name,
        "cells": failure.board.cells,
        "lines": failure.board.lines,
        "kind": failure.kind,
        "text": failure.text,
        "command": failure.command,
        "findings": findings,
        "diagnoses": [_diagnosis(diagnosis) for diagnosis in failure.diagnoses],
        **first,
    }
