"""A table as many programs print it. The forms are model-written."""

import array
import io
import json
import pprint
from collections import Counter, defaultdict
from math import comb

import numpy as np
import openpyxl
from support import csv_text

from linefree.solvers.runtime.budget import Budget
from linefree.verify import api
from linefree.verify.audit.judge import judge
from linefree.verify.audit.meaning import Meaning
from linefree.verify.audit.read.claimed import ReadOptions
from linefree.verify.audit.read.tables import read_table
from linefree.verify.verdicts import Evidence

RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def judged(content, counts, spec):
    """The audit of a printout against known counts, with no search for a cause."""
    board = api.load_board(spec)
    true = api.Table(board, (*counts, *[0] * (board.cells + 1 - len(counts))), Evidence.COMPUTED)
    claimed = read_table(
        content.encode() if isinstance(content, str) else content, "t", ReadOptions()
    )
    return judge(claimed, true, Meaning(), Budget(), None)


def outcome(content, counts, spec):
    try:
        return judged(content, counts, spec).verdict
    except api.BadInput:
        return "bad input"


def trimmed(table):
    return table[: max(k for k, count in enumerate(table) if count) + 1]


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


# Lines that a right table of run3:3x3 may have beside it. F is 1, 9, 36, 76, 78, 28, 2.
HARMLESS = (
    """
visited 123456 states
Elapsed time: 0.52 seconds
Time: 12
took 1234 ms
real\t0m0.012s
0.00user 0.00system 0:00.00elapsed 100%CPU (0avgtext+0avgdata 1536maxresident)k
Total time: 1.5
total time 15 s
Total states: 4711
state count: 512
max states: 31
peak memory 12.5 MB
Max RSS: 10240 kB
Python 3.11.7 (main, Dec  8 2023, 14:22:46) [GCC 12.2.0]
solver v1.2.3, commit 3fa9c21
Process finished with exit code 0
pid 4242 on node17
using 8 threads
seed=42
seed=None
n=3 k=3
N = 3, K = 3
rows=3 cols=3 run=3
Board: 3x3, run length 3
Board size: 3 x 3
3 by 3 grid, 9 cells, 8 lines
Number of lines: 8
Number of cells: 9
Counting line-free sets on a 3x3 board with no 3 in a row
Counts for n = 3
Results for the 3x3 board
Table 1: line-free sets by size
Homework 4, problem 2
Copyright 2024
Generated on 2025-03-01 at 12:00:01
Sat Mar  1 12:00:01 UTC 2025
k ranges from 0 to 9
total: 230
Total = 230 (0.1 s)
Total number of line-free sets: 230
Sum of all counts is 230.
230 line-free sets in total
found 230 sets in 3 ms
230 of 512 subsets are line-free
answer: 230
max k=6 with 2 sets
Maximum size: 6
The largest line-free set has 6 cells.
There are 2 maximum sets, of size 6
Smallest blocker: 3
No line-free sets of size 7 or more
peak at k=4 with 78 sets
F(6) = 2
check: F(2) = 36 OK
mean size 3.57
expected number of draws: 4.93
probability of no line: 44.9%
cache hits: 1021, misses: 77
speedup 3.2x
mod 1000000007
All 12 tests passed
100%|██████████| 9/9 [00:00<00:00, 1234.56it/s]
row 1: 7 states\\nrow 2: 45 states\\nrow 3: 1 states
step 1 of 3\\nstep 2 of 3\\nstep 3 of 3
layer 0: 1\\nlayer 1: 7\\nlayer 2: 45
processing cell 0\\nprocessing cell 1\\nprocessing cell 2\\nprocessing cell 3
warning: unused variable at dp.c:17:9
    Finished `release` profile [optimized] target(s) in 0.31s
$ ./dp 3 3 3
>>> count(3, 3)
shape: (3, 3)
{'rows': 3, 'cols': 3}
Namespace(rows=3, cols=3, run=3, verbose=False)
# earlier try: [1, 9, 37]
// took 17 tries
see https://oeis.org/A181018
complexity O(n^2 * 2^n)
Laufzeit: 17
k_max = 9
2^9 = 512
sets with a line: 282
fraction line-free: 0.449
Computed 7 values
F(k) = 0 for k > 6
sizes 0..9
max F = 78 at k = 4
example: [0, 1, 3, 5]
[1] "done"
row total 230
// total: 230
% F(3) = 76
// summary of run 17
# total: 999
# of line-free sets: 230
# of threads: 12
thread count: 12
Total tests: 12
Total lines: 8
max level: 12
Counts for run 17
Counts with seed=42
CacheInfo(hits=10, misses=77, maxsize=128, currsize=77)
sum over k: 230
sets: 230/512
kmax = 6
optimal solutions: 2
largest set: 6 elements
final time: 12
4-element subsets: 78
9 vertices, 8 edges
""".replace("\\n", "\r")
    .strip()
    .split("\n")
)

# Lines that say something false of it.
FALSE = (
    """
total: 231
Total = 229 (0.1 s)
total: -230
total: nan
total: 230k
total: 230 million
total: 230.5
total: 0xE7
total: 512
total: 9
TOTAL 78
grand total ......... 999
The total comes to 999.
[12:00:01] INFO total_count=999
totalSets: 999
sum(F) = 999
999 sets in total
999 line-free sets
found 999 configurations
Number of line-free sets: 999
Number of sets with no lines: 999
Line-free subsets: 78
count = 3
answer: 999
Result 231
ans = 229
Gesamt: 999
合計 231
N = 231
231
F(7) = 5
F(7) >= 5
F(7) = nan
F(3) = 77
F(3) is 77
F[3] == 9
F_7 = 5
F(7) 5
F(7..9) = 2
dp[9][7] = 1
k=7: 5
k=3: 9
k=4 foo=79
size 7 has 1 set
and 5 more of size 7
there are 3 sets with 7 cells
max k=7 with 5 sets
max k=6 with 28 sets
max k=2 with 6 sets
Maximum size: 5
max size 3
The largest line-free set has 7 cells.
Largest line-free set: 2
There are 3 maximum sets
Smallest blocker: 2
No line-free sets of size 6
peak at k=3 with 76 sets
Pr[X > 3] = 0.5
7 5
7,5
+ 5*x^7
1 + 9*x + 37*x^2
c = [1, 9, 37]
got: [1, 8]
mine: [0, 0, 0, 0, 0, 0, 0]
other: 1 9 36 77 78 28 2
foo 0 1\\nfoo 1 9\\nfoo 2 35
a(1) = 4\\na(2) = 4\\na(3) = 5
{0: 1, 1: 9, 2: 35}
sets with a line: 230
F(k) = 0 for k > 5
230k sets in total
total: 2^9
total mod 1000000007: 999
number of valid boards: 999
F(7)=5 cells
F(3) = 76 + 1
optimum: 7
row total 999
row total: 9
Column sum = 999
done total=999
DONE count=999
Total for this run: 999
total over all layers: 999
total: 999 cases
Total: 999 (checked)
line-free states: 999
Boards with no winning line: 999
Done: 231
check F(4): 99
size 4: 99 cases
// total: 999
% F(3) = 77
# of line-free sets: 999
#sets = 999
#(1 9 36 77 78 28 2)
%S A000000 1,9,36,77,78,28,2
sum over k: 999
Total for all k: 231
count: 999.00
sets: 231/512
Итого: 999
totalcount=999
Final: 999
kmax = 7
highest k: 7
largest set: 7 elements
optima: 3
4-element subsets: 99
4 stones: 99
""".replace("\\n", "\r")
    .strip()
    .split("\n")
)
