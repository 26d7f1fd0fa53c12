#!/usr/bin/env bash
# Runs each NAME_fuzzer from the inputs in seeds/NAME, and from those that its earlier runs kept.
# Usage: run.sh FOLDER-OF-FUZZERS SECONDS
set -euo pipefail
built=$1 seconds=$2
here=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
export UBSAN_OPTIONS=print_stacktrace=1

status=0
for source in "$here"/*_fuzzer.cpp; do
  name=$(basename "$source" _fuzzer.cpp)
  log=$built/$name.log
  mkdir -p "$built/corpus/$name"
  # libFuzzer adds what it finds to the first folder, so the seeds stay as they are.
  if "$built/${name}_fuzzer" -max_total_time="$seconds" -timeout=60 \
    -artifact_prefix="$built/$name-" "$built/corpus/$name" "$here/seeds/$name" >"$log" 2>&1; then
    echo "$name: $(grep '^Done' "$log")"
  else
    tail -n 100 "$log"
    echo "$name: FAILED; see $log. To repeat it, give ${name}_fuzzer the input that it saved."
    status=1
  fi
done
exit $status
