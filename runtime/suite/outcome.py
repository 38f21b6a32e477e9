"""Tells `warpgen test` what became of each entry in a test.

An outcome is a file of lines, each a key, a space and a value.
"""

import re
from pathlib import Path
from typing import Any

MAX_MESSAGE_LINES = 60
ENTRY = re.compile(r"^// ENTRY: (\w+)|\.entry (?:check|run\d*)_(\w+)", re.MULTILINE)
# file:12:, file(12): and file, line 12;
PLACE = re.compile(r"([\w.-]+)(?::|\(|, line )(\d+)\W")
# Each compiler's way to begin a message, and that of `warpgen verify`.
MESSAGE = re.compile(r"^(?=FAIL |\S.*[:;] (?:fatal|error) *[:#])", re.MULTILINE)


def read(path: Path) -> str:
    return path.read_text(errors="replace") if path.exists() else ""


def failing_output(log: str) -> str:
    """What the last RUN line printed, without lit's frames around it."""
    last = log.rpartition("# RUN: at line")[2]
    lines = re.findall(r"^# (?:\| |(?=error: ))(.*)", last, re.MULTILINE)
    return "\n".join(lines) or log


def culprit(message: str, files: dict[str, str]) -> str | None:
    """The entry that a message names, or in whose part of a file it points."""
    named = re.match(r"FAIL (\w+)", message)
    if named:
        return named[1]
    for name, line in PLACE.findall(message.partition(" warning")[0]):
        before = "\n".join(files.get(name, "").splitlines()[: int(line)])
        entries = ENTRY.findall(before)
        if entries:
            return "".join(entries[-1])
    return None


def blame(output: str, entries: list[str], files: dict[str, str]) -> dict[str, str]:
    """Shares out the messages. If none points at an entry, all entries get all."""
    blamed: dict[str, str] = {}
    for message in MESSAGE.split(output):
        entry = culprit(message, files)
        if entry in entries:
            blamed.setdefault(entry, message)
    return blamed or dict.fromkeys(entries, output)


def native_entries(ptx: str) -> set[str]:
    kernels = re.findall(r"\.entry check_(\w+)(.*?)^}", ptx, re.DOTALL | re.MULTILINE)
    return {entry for entry, code in kernels if "begin inline asm" not in code}


def write_outcome(
    folder: Path, test: Any, code: str, log: str, scratch: Path, reproducer: list[str]
) -> None:
    source, ptx_path = read(test.source), Path(f"{scratch}.ptx")
    ptx, ran = read(ptx_path), read(Path(f"{scratch}.ran"))
    entries = re.findall(r"^// ENTRY: (\w+)", source, re.MULTILINE)
    files = {test.source.name: source, ptx_path.name: ptx}
    failed = code not in ("PASS", "UNSUPPORTED")
    finished = "\nRAN " in f"\n{ran}"
    output = ran.rpartition("RAN ")[0] if finished else failing_output(log)
    blamed = blame(output, entries, files) if failed else {}
    native = native_entries(ptx) if "optimized" in test.mode.features else set()
    if test.source.parent.name == "cuda" and "builtins" not in test.mode.features:
        native = set(entries)

    lines = [f"toolchain {test.mode.toolchain}", f"mode {test.mode.name}"]
    lines += [f"source {test.source}"]
    lines += [f"about {about}" for about in re.findall("// ABOUT: (.*)", source)]
    lines += [f"subject {name}" for name in re.findall("// SUBJECT: (.*)", source)]
    lines += [f"reproducer {line}" for line in reproducer]
    lines += [f"cases {n}" for n in re.findall(r"^RAN (\d+)", ran, re.MULTILINE)]
    if ptx and (finished or not failed):
        lines.append(f"ptx {ptx_path}")
    if code == "UNSUPPORTED":
        lines.append(f"skipped {' '.join(log.split())}")
    for entry in entries:
        unfinished = code == "UNSUPPORTED" or (failed and not finished)
        verdict = "failed" if entry in blamed else "untried" if unfinished else "passed"
        lines.append(f"{verdict} {entry}")
        lines += ["native yes"] if entry in native else []
        message = blamed.get(entry, "").replace(f"{folder.parent}/", "").splitlines()
        lines += [f"message {line}" for line in message[:MAX_MESSAGE_LINES]]
    (folder / "-".join(test.path_in_suite)).write_text("\n".join(lines) + "\n")
