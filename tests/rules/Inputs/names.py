"""names.py FOLDER...

Prints the lines of source that name an entry, a binding or a warp instruction.
The entries come on stdin, from `warpgen list --json`.
"""

import json
import re
import sys
from pathlib import Path

MNEMONICS = r"shfl|redux|ldmatrix|stmatrix|movmatrix|lanemask|activemask|laneid"
MODIFIED = r"(vote|match|elect|mma)\.(sync|all|any|uni|ballot)|bar\.warp"
PROTOCOL_TABLE = "ptx_protocol.c"
ORDINARY_GROUPS = ("scalar", "memory", "barrier", "fence")

names = set()
for entry in json.load(sys.stdin):
    # The simulator and warp_cuda.h know ordinary instructions by themselves.
    if entry.get("group") in ORDINARY_GROUPS:
        continue
    names.add(entry["name"])
    bindings = (entry.get(key) for key in ("llvm", "nvvm", "clang", "cuda"))
    names.update(call.partition("(")[0] for call in bindings if call)
words = "|".join(map(re.escape, sorted(names)))
pattern = re.compile(
    rf"(?<![a-z0-9])({words}|{MNEMONICS}|{MODIFIED})(?![a-z0-9])", re.I
)

files = [p for folder in sys.argv[1:] for p in Path(folder).rglob("*") if p.is_file()]
for path in files:
    if path.name == PROTOCOL_TABLE:
        continue
    for number, line in enumerate(path.read_text(errors="replace").splitlines(), 1):
        if pattern.search(line):
            print(f"{path}:{number}: {line.strip()}")
print(f"searched {len(files)} files for {len(names)} names")
