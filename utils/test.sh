#!/usr/bin/env bash
# Installs what is missing, builds warplint, and runs every test.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

utils/setup.sh
# shellcheck source=utils/tools.sh
source utils/tools.sh
from_conda nvim || echo "tools: with no conda-forge, the Neovim test needs nvim 0.11 on PATH"
fetch_sarif_schema || echo "tools: with no npm, the test against SARIF's schema is skipped"
utils/build.sh warplint warplint-opt warplint-unit

status=0
utils/build.sh check-warplint 2>&1 | tee build/test.log || status=$?

# Adds GoogleTest's totals to lit's.
awk -v status="$status" '
  /^\[==========\] [0-9]+ tests? from .* ran/ { unit = $2 }
  /^\[  PASSED  \] [0-9]+ test/ { passed += $4; failed += unit - $4 }
  /^\[  SKIPPED \] [0-9]+ test/ { skipped += $4; failed -= $4 }
  /^  [A-Za-z ]+: +[0-9]+ \([0-9.]+%\)$/ {
    count = $(NF - 1)
    if ($1 ~ /^(Passed|Expectedly)/) passed += count
    else if ($1 ~ /^(Unsupported|Skipped|Excluded)/) skipped += count
    else failed += count
  }
  END {
    printf "\n%d passed, %d failed", passed, failed
    if (skipped) printf ", %d skipped", skipped
    print (status && !failed ? "; the run stopped early" : "")
  }' build/test.log
exit "$status"
