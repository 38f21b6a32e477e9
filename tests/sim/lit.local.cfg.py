"""`%capped` gives a command 1 GiB of addresses, unless ASan needs more."""

from pathlib import Path

config = globals()["config"]

cache = Path(config.test_exec_root).parents[1] / "CMakeCache.txt"
is_sanitized = "WARPGEN_SANITIZE:BOOL=ON" in cache.read_text()
config.substitutions += [("%capped", "" if is_sanitized else f"prlimit --as={2**30}")]
