#!/usr/bin/env bash
# use.sh FOLDER SPECS CMAKE_FLAG...: builds a user's project in FOLDER, and says
# at each step whether warpgen ran and how many entries the program has.
set -euo pipefail
folder=$1 specs=$2
shift 2
mkdir -p "$folder/specs"
cp "$(dirname "$0")"/{CMakeLists.txt,count.c} "$folder"
cp "$specs/lop3.yaml" "$folder/specs"
cmake -S "$folder" -B "$folder/build" "$@" >/dev/null

step() {
  cmake --build "$folder/build" >"$folder/log"
  echo "$1: ran $(grep -c 'with warpgen' "$folder/log"), $("$folder/build/count")"
}
step first
step again
cp "$specs/elect.yaml" "$folder/specs"
step added
echo "# A comment." >>"$folder/specs/lop3.yaml"
step edited
step last
