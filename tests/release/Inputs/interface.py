"""interface.py DIR: prints what programs can use of the outputs in DIR, sorted."""

import re
import sys
from pathlib import Path

PATTERNS = {
    "include/*.h": [
        r"^WARP_DETAIL_(?:FUNCTION|CUDA)\s([^;{#\\]*\)) {",
        r"^(struct warp_\w+ {[^}]*})",
        r"^#define ((?:warp|WARP)_\w+)",
    ],
    "ir/*.h": [r"^(warp_build_\w+\([^)]*\));"],
    "isel/*.h": [r"\b(WARP_ID_\w+),"],
    "python/*.py": [r"^def (warp_\w+\([^)]*\)[^:]*):"],
}

folder = Path(sys.argv[1])
found = set((folder / ".warpgen-manifest").read_text().split())
found = {path for path in found if not path.startswith("tests/")}
for files, patterns in PATTERNS.items():
    text = "".join(path.read_text() for path in folder.glob(files))
    for pattern in patterns:
        for match in re.findall(pattern, text, re.MULTILINE):
            line = re.sub(r"(?<=\() |,? (?=\))", "", " ".join(match.split()))
            # A parameter's name is no part of a C interface.
            line = re.sub(r"\b__(\w+?)_?(?=[,)[])", r"\1", line)
            if "_detail_" not in line.lower():
                found.add(line)
print("\n".join(sorted(found)))
