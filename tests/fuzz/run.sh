#!/usr/bin/env bash
# Runs each NAME_fuzzer from the inputs in seeds/NAME, and from those that its earlier runs kept.
# Usage: run.sh FOLDER-OF-FUZZERS SECONDS
set -euo pipefail
built=$1 seconds=$2
here=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
export UBSAN_OPTIONS=print_stacktrace=1

fuzz() {
  local name=$1 log=$built/$1.log
  mkdir -p "$built/corpus/$name"
  # libFuzzer adds what it finds to the first folder, so the seeds stay as they are.
  if "$built/${name}_fuzzer" -max_total_time="$seconds" -timeout=60 \
    -artifact_prefix="$built/$name-" "$built/corpus/$name" "$here/seeds/$name" >"$log" 2>&1; then
    echo "$name: $(grep '^Done' "$log")"
  else
    tail -n 100 "$log"
    echo "$name: FAILED; see $log. To repeat it, give ${name}_fuzzer the input that it saved."
    return 1
  fi
}

export -f fuzz
export built seconds here
basename -s _fuzzer.cpp "$here"/*_fuzzer.cpp | xargs -n 1 -P "$(nproc)" bash -c 'fuzz "$@"' fuzz
