#!/usr/bin/env bash
# tests/fuzz/run.sh [SECONDS]
# Fuzzes each parser for that long (600), all at once, starting from the
# project's own inputs. It needs clang-22 and libclang-rt-22-dev. Logs and
# findings are left in build/fuzz/work.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
build=$root/build/fuzz

cmake -S "$root" -B "$build" -DCMAKE_C_COMPILER=clang-22 -DWARPGEN_SANITIZE=ON \
  -DCMAKE_C_FLAGS=-fsanitize=fuzzer-no-link >/dev/null
cmake --build "$build" --target fuzz --parallel "$(nproc)" >/dev/null
mkdir -p "$build"/work/{spec,expression,ptx,bundle,recording}
cd "$build/work"

seed() {
  find "$root/specs" "$root/tests" -name "$2" -size -24k -exec cp {} "$1" \;
}
seed spec '*.yaml'
seed ptx '*.ptx'
cp "$root"/tests/fuzz/Inputs/recording/* recording
grep -v '^device' recording/ballot >bundle/ballot
find "$root/tests/bundle/Inputs/format-1" -name '*.yaml' -exec cp {} bundle \;
cp "$root"/tests/fuzz/Inputs/expression/* expression

status=0
for parser in spec expression ptx bundle recording; do
  FUZZ_PARSER=$parser "$build/tests/bin/fuzz" "$parser" -close_fd_mask=3 \
    -max_total_time="${1:-600}" -max_len=8192 -timeout=60 \
    -artifact_prefix="$parser-" 2>"$parser.log" &
done
for job in $(jobs -p); do
  wait "$job" || status=1
done
grep -E '^(Done|SUMMARY)' ./*.log
exit "$status"
