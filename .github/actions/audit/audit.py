"""Turns the action's inputs into the words of `linefree audit`."""

import glob
import os
import shlex
import sys

from linefree.verify.cli.main import main

# The audited program gets the job's own libraries. Our child processes start through the launcher.
os.environ.pop("LD_LIBRARY_PATH", None)
if libraries := os.environ.pop("AUDIT_LIBRARY_PATH"):
    os.environ["LD_LIBRARY_PATH"] = libraries
if sys.platform == "linux":
    sys.executable = os.environ["AUDIT_PYTHON"]

FLAGS = ("board", "command", "stdin", "of", "batch", "modulus", "seed", "out", "sequence", "n")
LISTS = ("vary", "pattern")

inputs = {
    name: os.environ.get(f"AUDIT_{name.upper()}", "") for name in (*FLAGS, *LISTS, "tables", "args")
}
words = [f"--{name}={inputs[name]}" for name in FLAGS if inputs[name]]
words += [f"--{name}={row}" for name in LISTS for row in inputs[name].splitlines() if row.strip()]
try:
    words += [*shlex.split(inputs["args"]), "--"]
except ValueError as error:
    print(f"error: args cannot be split into words: {error}", file=sys.stderr)
    sys.exit(2)
for pattern in filter(None, map(str.strip, inputs["tables"].splitlines())):
    # A pattern that matches nothing stays, and fails as a missing file.
    words += sorted(glob.glob(pattern, recursive=True)) or [pattern]  # noqa: PTH207
sys.argv[1:] = ["audit", *words]
main()
