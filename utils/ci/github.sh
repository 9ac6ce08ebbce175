#!/usr/bin/env bash
# The steps of action.yml. It runs the warplint on PATH, or else builds this revision.
set -euo pipefail

root=$(realpath -- "$(dirname "${BASH_SOURCE[0]}")/../..")
home=$RUNNER_TEMP/warplint
PATH=$PATH:$home/bin

if [[ $1 == find ]]; then
  if ! command -v warplint >/dev/null; then
    sources=$(cd "$root" && find CMakeLists.txt cmake docs/rules include lib tools/warplint \
      -type f -print0 | sort -z | xargs -0 cat /etc/os-release | sha256sum)
    echo "key=warplint-$(uname -m)-${sources%% *}" >>"$GITHUB_OUTPUT"
  fi
  exit 0
fi

if ! command -v warplint >/dev/null; then
  "$root/utils/setup.sh"
  "$root/utils/install.sh" "$home"
fi
[[ $1 == run ]] || exit 0

read -r -d '' -a arguments <<<"$WARPLINT_ARGUMENTS" || true
rm -f -- "$WARPLINT_REPORT"
status=0
warplint --format json -o "$WARPLINT_REPORT" "${arguments[@]}" || status=$?
if [[ -s $WARPLINT_REPORT ]]; then
  warplint report --format github <"$WARPLINT_REPORT" - || true
  warplint report --format markdown <"$WARPLINT_REPORT" - >>"$GITHUB_STEP_SUMMARY" || true
fi
exit "$status"
