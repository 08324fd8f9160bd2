"""A table as many programs print it. The forms are model-written."""

import array
import io
import json
import pprint
import re
import shlex
from collections import Counter, defaultdict
from functools import cache
from math import comb

import numpy as np
import openpyxl
from support import csv_text

from linefree.solvers.runtime.budget import Budget
from linefree.verify import api
from linefree.verify.audit.claimed import Parameters
from linefree.verify.audit.inputs import load_table
from linefree.verify.audit.judge import judged_counts
from linefree.verify.audit.meaning import Meaning
from linefree.verify.audit.truth import Truth
from linefree.verify.verdicts import Evidence

load_board = cache(api.load_board)
RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def judged(content, counts, spec, **options):
    """The audit of a printout against known counts, with no search for a cause."""
    board = load_board(spec)
    true = Truth(
        board, Evidence.COMPUTED, "", None, (*counts, *[0] * (board.cells + 1 - len(counts)))
    )
    data = content.encode() if isinstance(content, str) else content
    claimed = load_table(data, options, Parameters.of(board))
    return judged_counts(claimed, true, Meaning(), Budget())[0]


def outcome(content, counts, spec, **options):
    try:
        return judged(content, counts, spec, **options).verdict
    except api.BadInput:
        return "bad input"


def advised(message):
    """The options that an error's flags stand for. Of a choice of columns, it is the first."""
    flags = re.findall(r"--(ignore|pattern|column) ('(?:[^']|'\"'\"')*'(?= |$)|\w+)", message)
    options = {"ignore": [], "pattern": []}
    for name, value in flags:
        if name == "column":
            return {"column": shlex.split(value)[0]}
        options[name] += shlex.split(value)
    return {name: values for name, values in options.items() if values}


def trimmed(table):
    return table[: max((k for k, count in enumerate(table) if count), default=0) + 1]


def words(values, between=" "):
    return between.join(map(str, values))


def rows(pattern, head="", tail="", between="\n"):
    return lambda t: head + between.join(pattern.format(k=k, n=n) for k, n in enumerate(t)) + tail


def grouped(mark, pattern):
    return lambda t: "".join(
        pattern.format(k, f"{n:,}".replace(",", mark)) for k, n in enumerate(t)
    )


def workbook(*sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for number, sheet in enumerate(sheets):
        page = book.create_sheet(f"s{number}")
        for row in sheet:
            page.append(row)
    book.save(file)
    return file.getvalue()


def saved(save, values, **options):
    save(file := io.BytesIO(), values, **options)
    return file.getvalue()


FORMS = {
    "csv": csv_text,
    "no header": rows("{k},{n}"),
    "quoted": rows('"{k}","{n}"', '"size","sets"\n'),
    "title, extra columns, empty rows": rows(
        "{k},{n},0.5,ok\n", "My results\n\nk,count,seconds,note\n"
    ),
    "counts first": rows("{n};{k}", "count;k\n"),
    "data frame": rows("{k},{k},{n}", ",k,F\n"),
    "tsv": rows("{k}\t{n}", "k\tF(k)\n"),
    "one to a line": rows("{n}"),
    "one to a line, with commas": rows("{n},"),
    "one row": rows("{n}", between=","),
    "words on one row": rows("{n}", between=" "),
    "descending": lambda t: "k,count\n" + "".join(f"{k},{t[k]}\n" for k in reversed(range(len(t)))),
    "zeros left out": lambda t: csv_text(trimmed(t)),
    "with its total": lambda t: csv_text(t) + f"total,{sum(t)}\n",
    "markdown down": rows("| {k} | {n:,} |", "| k | F(k) |\n|--:|--:|\n"),
    "markdown across": lambda t: (
        f"|k|{words(range(len(t)), '|')}|\n{'|-' * (len(t) + 1)}|\n|F|{words(t, '|')}|"
    ),
    "latex table": rows(
        "{k} & {n} \\\\", "\\begin{tabular}{rr}\n$k$ & $F(k)$ \\\\ \\hline\n", "\n\\end{tabular}"
    ),
    "b-file": rows("{k} {n}", "# A000000\n", "\n"),
    "log": rows("12:00:01 INFO F({k}) = {n}", "starting\n", "\ndone in 3.2 s"),
    "log with k": rows("k={k}: {n}"),
    "log with a label": rows("k={k} count={n}"),
    "log with times": rows("k={k} ways2={n} time=0.25 states=77"),
    "log with several to a line": rows("F({k}) = {n}", between="; "),
    "log with a running total": rows("F({k}) = {n}, total = {k} (3 ms)"),
    "latex on one line": rows("{k} & {n} \\\\ \\hline", between=""),
    "data frame as json": lambda t: json.dumps(
        {"k": dict(enumerate(reversed(range(len(t))))), "count": dict(enumerate(t[::-1]))}
    ),
    "log after settings": lambda t: (
        "board = [8, 8]\nargs: [5, 5, 5]\n{'rows': 8}\nNamespace(run=5)\n" + rows("F({k}) = {n}")(t)
    ),
    "list after settings": lambda t: f"shape: (8, 8)\nrow[1] = 236\n{t}",
    "series as csv": rows("{k},{n}", ",0\n"),
    "series as printed": rows("{k}    {n}", "k\n", "\nName: count, dtype: int64"),
    "data frame by index": lambda t: json.dumps({k: {"count": n} for k, n in enumerate(t)}),
    "console.table": rows("│ {k} │ {n}n │", "│ (index) │ Values │\n"),
    "map": rows("{k} => {n}n", "Map(65) { ", " }", ", "),
    "yaml": rows("- {n}"),
    "numbered": rows("{k}) {n}"),
    "indexed": rows("[{k}] {n}"),
    "sympy, descending": lambda t: (
        "Poly("
        + " + ".join(f"{t[k]}*x**{k}" for k in range(len(trimmed(t)) - 1, 0, -1))
        + " + 1, x, domain='ZZ')"
    ),
    "raised exponents": lambda t: (
        "".join(" " * len(f"{n}⋅x") + f"{k:<5}" for k, n in enumerate(t))
        + "\n"
        + "   + ".join(f"{n}⋅x" for n in t)
    ),
    "array": lambda t: str(array.array("q", t)),
    "subscripts": rows("dp[{k}] = {n}"),
    "comma groups": grouped(",", '{},"{}"\n'),
    "bare comma groups": grouped(",", "{}\t{}\n"),
    "dot groups": grouped(".", "{};{}\n"),
    "space groups": grouped(" ", "{};{}\n"),
    "thin space groups": grouped("\u202f", "{},{}\n"),
    "apostrophe groups": grouped("'", "{} {}\n"),
    "underscores": grouped("_", "F({}) = {}\n"),
    "spreadsheet text": rows('{k},="{n}"'),
    "list": str,
    "tuple": lambda t: str(tuple(t)),
    "assignment": lambda t: f"counts = {pprint.pformat(t)}",
    "pairs": lambda t: str(list(enumerate(t))),
    "dict": lambda t: str(dict(enumerate(t))),
    "counter": lambda t: str(Counter(dict(enumerate(t)))),
    "defaultdict": lambda t: str(defaultdict(int, enumerate(t))),
    "numpy scalars": lambda t: str(list(np.array(t))),
    "numpy objects": lambda t: repr(np.array(t, object)),
    "json strings": lambda t: json.dumps({"cells": 64, "counts": list(map(str, t))}, indent=1),
    "json records": lambda t: json.dumps([{"k": k, "count": n} for k, n in enumerate(t)]),
    "json lines": rows('{{"k": {k}, "count": {n}}}'),
    "mathematica": rows("{n}", "Out[3]= {", "}", ", "),
    "association": rows("{k} -> {n}", "<|", "|>", ", "),
    "pari vector": rows("{n}", "%1 = [", "]", ", "),
    "pari polynomial": lambda t: (
        " + ".join(f"{t[k]}*x^{k}" for k in range(len(trimmed(t)) - 1, 0, -1)) + " + 1"
    ),
    "sympy": rows("{n}*z**{k}", "Poly(", ", z, domain='ZZ')", " + "),
    "mathematica polynomial": rows("{n} z^{k}", between=" + \n"),
    "latex polynomial": rows("{n} z^{{{k}}}", "$", "$", " + "),
    "savetxt": lambda t: saved(
        np.savetxt, np.array(list(enumerate(t))), fmt="%d", header="k count"
    ),
    "npy": lambda t: saved(np.save, np.array(t, np.uint64)),
    "npy pairs": lambda t: saved(np.save, np.array(list(enumerate(t)))),
    "xlsx": lambda t: workbook(
        [("Results",), (), ("k", "count"), *((k, str(n)) for k, n in enumerate(t))]
    ),
    "two indices": rows("dp[25][{k}] = {n}"),
    "two arguments": rows("F(5,{k}) = {n}"),
    "subscript": rows("F_{k} = {n}"),
    "latex subscript": rows("F_{{{k}}} = {n} \\\\"),
    "sentence": rows("Number of line-free sets with {k} cells: {n}"),
    "sentence, count first": rows("There are {n} sets of size {k}."),
    "sentence with plurals": lambda t: "\n".join(
        f"{k} mark{'' if k == 1 else 's'}: {n} way{'' if n == 1 else 's'}" for k, n in enumerate(t)
    ),
    "german sentence": rows("Mit {k} Feldern gibt es {n} Mengen"),
    "chinese": rows("大小 {k} 的个数: {n}"),
    "out of all": lambda t: "\n".join(
        f"size {k}: {n} out of {comb(len(t) - 1, k)} subsets" for k, n in enumerate(t)
    ),
    "printed twice": lambda t: rows("F({k}) = {n}", tail="\n")(t) * 2,
    "poly1d": lambda t: f"poly1d({t[::-1]})",
    "got": rows("got {n} for k={k}"),
    "arrow": rows("{k} -> {n}"),
    "padded": rows("F({k:2}) = {n:20}"),
    "zero-padded": rows("k={k:02d} {n}"),
    "logging": rows("2025-03-01 12:00:{k:02d},123 INFO [main] solver: k={k} count={n}"),
    "logfmt": rows("ts=2025-03-01T12:00:{k:02d}Z level=info n=5 k={k} count={n} took={k}ms"),
    "go log": rows("2025/03/01 12:00:01 F[{k}]={n}"),
    "progress prefix": rows("[{k}/99] F({k}) = {n}"),
    "interleaved": rows("computing size {k}...\nF({k}) = {n}"),
    "two lines to a row": rows("k = {k}\ncount = {n}\n"),
    "expected and got": rows("k={k} expected={n} got={n} OK"),
    "marked rows": lambda t: "\n".join(
        f"{k} {n}" + ("  <- peak" if k == 12 else "") for k, n in enumerate(t)
    ),
    "colours": rows("\x1b[32mF({k})\x1b[0m = \x1b[1m{n}\x1b[0m"),
    "bullets": rows("- **k = {k}**: {n:,}"),
    "bare with times": rows("{k} {n} 0.0{k}1"),
    "two-word headers": rows("{k:8}  {n:20}", "set size  number of sets\n"),
    "unknown headers": rows("{k};{n}", "Größe;Häufigkeit\n"),
    "side by side": lambda t: (
        "k count k count\n"
        + "\n".join(
            " ".join(f"{k} {t[k]}" for k in range(at, min(at + 2, len(t))))
            for at in range(0, len(t), 2)
        )
    ),
    "box table": rows("│ {k:3} │ {n:9} │", "┌───┬───┐\n│ k │ count │\n├───┼───┤\n", "\n└───┴───┘"),
    "mysql": rows(
        "| {k} | {n} |", "+--+--+\n| k | n |\n+--+--+\n", "\n+--+--+\n65 rows in set (0.00 sec)"
    ),
    "html": rows("<tr><td>{k}</td><td>{n}</td></tr>", "<table>\n", "\n</table>"),
    "xml": rows(
        '<row k="{k}" count="{n}"/>', '<?xml version="1.0" encoding="UTF-8"?>\n<t>\n', "\n</t>"
    ),
    "yaml records": rows("- k: {k}\n  count: {n}"),
    "yaml map": rows("  {k}: {n}", "counts:\n"),
    "toml": rows('"{k}" = {n}', "[counts]\n"),
    "indented json records": lambda t: json.dumps(
        [{"k": k, "count": n} for k, n in enumerate(t)], indent=2
    ),
    "indented json pairs": lambda t: json.dumps(list(enumerate(t)), indent=2),
    "indented json map": lambda t: json.dumps(dict(enumerate(t)), indent=2),
    "json columns": lambda t: json.dumps({"k": list(range(len(t))), "count": t}),
    "json with a total": lambda t: json.dumps({"n": 5, **dict(enumerate(t)), "total": sum(t)}),
    "two lists": lambda t: str([list(range(len(t))), t]),
    "pretty dict": lambda t: pprint.pformat(dict(enumerate(t))),
    "numpy print": lambda t: str(np.array(t)),
    "numpy pairs": lambda t: str(np.array(list(enumerate(t)))),
    "torch": rows("{n}", "tensor([", "], device='cuda:0')", ", "),
    "data frame as printed": rows(
        "{k:<3}{k:4} {n:19}", "     k   count\n", "\n\n[65 rows x 2 columns]"
    ),
    "polars": rows(
        "│ {k} ┆ {n} │",
        "shape: (26, 2)\n┌──┬──┐\n│ k ┆ count │\n│ --- ┆ --- │\n│ i64 ┆ i64 │\n╞══╪══╡\n",
    ),
    "r data frame": lambda t: (
        "  k count\n" + "\n".join(f"{k + 1} {k} {n}" for k, n in enumerate(t))
    ),
    "r csv": lambda t: (
        '"","k","count"\n' + "\n".join(f'"{k + 1}",{k},{n}' for k, n in enumerate(t))
    ),
    "r vector": lambda t: "\n".join(
        f"[{at + 1}] {words(t[at : at + 4])}" for at in range(0, len(t), 4)
    ),
    "r named vector": lambda t: "\n".join(
        f"{words(range(len(t))[at : at + 5])}\n{words(t[at : at + 5])}"
        for at in range(0, len(t), 5)
    ),
    "r dput": rows("{n}L", "c(", ")", ", "),
    "r paste": rows('[1] "F( {k} ) = {n}"'),
    "octave": lambda t: (
        "ans =\n"
        + "".join(
            f"\n Columns {at + 1} through {at + 6}:\n\n   {words(t[at : at + 6])}\n"
            for at in range(0, len(t), 6)
        )
    ),
    "matlab column": rows("   {n}", "F =\n\n  26×1 uint64 column vector\n\n"),
    "matlab matrix": rows("{k} {n}", "[", "]", ";"),
    "julia vector": rows(" {n}", "26-element Vector{Int64}:\n"),
    "julia typed": rows("{n}", "BigInt[", "]", ", "),
    "julia dict": rows("  {k} => {n}", "Dict{Int64, BigInt} with 26 entries:\n"),
    "go slice": rows("{n}", "[", "]", " "),
    "go map": rows("{k}:{n}", "map[", "]", " "),
    "go structs": rows("{{K:{k} Count:{n}}}", "[", "]", " "),
    "rust pretty": rows("    {n},", "[src/main.rs:42:5] counts = [\n", "\n]"),
    "rust options": rows("Some({n})", "Ok([", "])", ", "),
    "rust structs": rows("Row {{ k: {k}, count: {n} }}", "[", "]", ", "),
    "c array": rows("{n}ULL", "static const uint64_t f[26] = {", "};", ", "),
    "java map": rows("{k}={n}", "{", "}", ", "),
    "c# pairs": rows("[{k}, {n}]"),
    "f#": rows("{n}L", "val it: int64 array = [|", "|]", "; "),
    "haskell": rows("{n}", "[", "]", ","),
    "haskell array": rows("({k},{n})", "array (0,25) [", "]", ","),
    "scala map": rows("{k} -> {n}", "HashMap(", ")", ", "),
    "ruby": rows("{k}=>{n}", "{", "}", ", "),
    "perl": rows("  '{k}' => {n}", "$VAR1 = {\n", "\n};", ",\n"),
    "php dump": rows("  [{k}]=>\n  int({n})", "array(26) {\n", "\n}"),
    "node": lambda t: (
        "[\n"
        + ",\n".join(", ".join(f"{n}n" for n in t[at : at + 2]) for at in range(0, len(t), 2))
        + "\n]"
    ),
    "lisp": rows("({k} . {n})", "(", ")", " "),
    "clojure": rows("{k} {n}N", "{", "}", ", "),
    "erlang": rows("{{{k},{n}}}", "[", "]", ","),
    "prolog": rows("f({k}, {n})."),
    "gap": rows("{n}", "gap> F;\n[ ", " ]", ", "),
    "maple table": rows("({k}) = {n}", "table([", "])", ", "),
    "mathematica pairs": rows("{{{k}, {n}}}", "{", "}", ", "),
    "fortran": rows(" k= {k:11}  count= {n:20}"),
    "oeis": rows("{n}", "A123456: ", ".", ", "),
    "labelled row": rows("{n}", "counts: ", "", " "),
    "wrapped row": lambda t: "\n".join(words(t[at : at + 7]) for at in range(0, len(t), 7)),
    "sage pairs": rows("({n}, {k})", "[", "]", ", "),
    "superscripts": lambda t: " + ".join(
        f"{n}x{str(k).translate(RAISED)}" for k, n in enumerate(t)
    ),
    "named polynomial": rows("{n}*t^{k}", "I(G, t) = ", "", " + "),
    "aligned polynomial": rows(
        "{n} x^{{{k}}}", "\\begin{align*}\nP(x) &= ", "\n\\end{align*}", " \\\\\n &+ "
    ),
}
