#!/usr/bin/env bash
# Runs the fuzzers of the `sanitize` preset. Their corpora and finds stay in build-sanitize/fuzz.
#
#   utils/testing/fuzz.sh SECONDS [commands|comments|config|ptx|report|setup ...]
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

seconds=${1:?usage: utils/testing/fuzz.sh SECONDS [TARGET ...]}
shift
(($#)) || set -- commands comments config ptx report setup
home=build-sanitize/fuzz
mkdir -p "$home/report"
build-sanitize/bin/warplint --format json --fail-on never examples/transpose.cu >"$home/report/seed"

status=0
for target in "$@"; do
  mkdir -p "$home/$target"
  seeds=test/fuzz/seeds/$target
  [[ -d $seeds ]] || seeds=$home/$target
  "build-sanitize/bin/fuzz-$target" -max_total_time="$seconds" -timeout=10 -verbosity=0 \
    -print_final_stats=1 -artifact_prefix="$home/$target-" "$home/$target" "$seeds" || status=1
done
exit "$status"
