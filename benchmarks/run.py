"""linefree beside its peers, and the targets for speed and memory as ratios in the same run.

    pip install '.[peers]' && python benchmarks/run.py

It prints Markdown, with times in seconds, and exits 1 if answers differ or a target is missed.
With `--rehearse` it runs every part on tiny boards, and exits 1 only if something is broken.
"""

import argparse
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import audits
import counting
import covers
import growth
import maximum
import measure as measuring
import release
import shares
import strips
import sums
import totals
from boards import Boards
from measure import PEER, Target, heading, measure, ours, row

_BESIDE_GANAK = ("covers", "sums", "shares", "strips", "audits")
PARTS = ("totals", "counting", *_BESIDE_GANAK, "growth", "maximum", "hitting", "open", "proofs")
_GANAK_TIMEOUT = 180


def certificates(ganak: float, folder: Path) -> Iterator[Target]:
    """`ganak` is its time for the total of 8×8."""
    export = ours("export", "8x8", "--out", folder / "proofs", repeats=1)
    yield Target("`export 8x8` / Ganak on 8x8", export.seconds / ganak, 1)
    yield Target("`export 8x8`, MB", export.megabytes, 1500)
    check = ours("check", *folder.glob("proofs/*-table.cert.json"))
    yield Target("`check` of all F_8, s", check.seconds, 0.5)
    (folder / "table.txt").write_text(ours("count", "8x8", repeats=1).output)
    audit = ours("audit", folder / "table.txt", "--board", "8x8")
    yield Target("`audit` of all F_8, s", audit.seconds, 0.5)
    yield Target("`verify`, s", ours("verify", repeats=1).seconds, 30)
    if shutil.which("lake"):
        ours("count", "5x5", "--formal", repeats=1)  # so that the program is built
        formal = ours("count", "8x8", "--formal")
        yield Target("`count 8x8 --formal` / Ganak on 8x8", formal.seconds / ganak, 1)
        yield Target("`count 8x8 --formal`, MB", formal.megabytes, 2000)


def measured(options: argparse.Namespace, boards: Boards) -> Iterator[Target]:
    def chosen(names: tuple[str, ...]) -> list[str]:
        return [name for name in names if boards.has(name) and name in (options.only or names)]

    for flag in ("--certify", "--total", "--top"):  # so that the compiled code is cached
        ours("count", "8x8", flag, repeats=1)
    for name in ("dense, 300 cells", "a formula of 250 variables"):
        ours("extremal", boards.file(name), "--no-enumerate", "--grace", 0, repeats=1)
    ganak = None
    if "totals" in options.parts:
        yield from totals.compare(list(options.only or totals.BOARDS), boards)
    if "counting" in options.parts:
        results = counting.compare(chosen(counting.BOARDS), boards, options.timeout)
        if results:
            yield from counting.targets(results)
        if "8x8" in results:
            yield from counting.shares_of_ganak(results["8x8"], boards)
            ganak = results["8x8"]["Ganak"].seconds
            yield from certificates(ganak, boards.folder)
    if not ganak and set(_BESIDE_GANAK).intersection(options.parts):
        ganak = measure([*PEER, "ganak", boards.file("8x8")], _GANAK_TIMEOUT).seconds
        print(f"\nGanak takes {ganak:.0f} s for the total of 8x8.")
    for part, known, compare in (
        ("covers", covers.COVERS, covers.compare),
        ("sums", sums.SUMS, sums.compare),
    ):
        if part in options.parts:
            yield from compare([n for n in known if n in (options.only or known)], boards, ganak)
    if "shares" in options.parts:
        yield from shares.compare(boards, options.published, ganak)
    if "strips" in options.parts:
        yield from strips.compare(boards, ganak)
    if "audits" in options.parts:
        yield from audits.compare(ganak)
    if "growth" in options.parts:
        yield from growth.compare(boards)
    if "maximum" in options.parts:
        yield from maximum.compare(chosen(maximum.BOARDS), boards, options.timeout)
    if "hitting" in options.parts:
        yield from maximum.hit(chosen(tuple(maximum.HITTING)), boards, options.timeout)
    if "open" in options.parts:
        maximum.attempt(chosen(maximum.OPEN), boards)
    if "proofs" in options.parts:
        yield from maximum.prove(chosen(maximum.PROVED), boards)
    if options.release:
        yield from release.compare(options.release, boards.folder)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--only", nargs="+", metavar="BOARD", help="the names in the tables")
    parser.add_argument("--timeout", type=float, default=5, help="seconds for a peer")
    parser.add_argument("--published", type=Path, metavar="DIR", help="anna.col and the like")
    parser.add_argument("--release", type=Path, metavar="COMMAND", help="an earlier linefree")
    parser.add_argument("--rehearse", action="store_true", help="tiny boards, and no targets")
    options = parser.parse_args()
    measuring.is_rehearsal = options.rehearse
    with tempfile.TemporaryDirectory() as folder:
        targets = list(measured(options, Boards(Path(folder), options.published)))
    if options.rehearse:
        return 0
    heading("target", "measured", "at most", "met")
    for target in targets:
        met = "yes" if target.is_met else "**no**"
        row(target.what, f"{target.measured:.3g}", f"{target.most:.4g}", met)
    return 0 if all(target.is_met for target in targets) else 1


if __name__ == "__main__":
    sys.exit(main())
