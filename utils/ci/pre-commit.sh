#!/usr/bin/env bash
# The pre-commit hook. It runs the warplint on PATH; with none there, or after --pinned, it builds
# this revision once, inside the clone that pre-commit keeps for it.
set -euo pipefail

root=$(realpath -- "$(dirname "${BASH_SOURCE[0]}")/../..")
program=$(command -v warplint || true)
if [[ ${1:-} == --pinned ]]; then
  program=
  shift
fi

if [[ -z $program ]]; then
  home=$root/build-hook
  program=$home/bin/warplint
  (
    flock 9
    if [[ ! -x $program ]]; then
      echo "warplint: building the pinned revision, which is done once" >&2
      # A build that is interrupted must not count as done.
      "$root/utils/install.sh" "$home.part" >"$home.log" 2>&1 || {
        tail -n 30 "$home.log" >&2
        exit 2
      }
      mv "$home.part" "$home"
    fi
  ) 9<"$root/CMakeLists.txt"
fi

# pre-commit puts the files last, where `args: [--, -std=c++20]` would make compiler flags of them.
arguments=("$@")
files=()
while ((count = ${#arguments[@]})); do
  file=${arguments[count - 1]}
  [[ -f $file && ${file,,} =~ \.(cu|cuh|cl|hip|h|hh|hpp|hxx|inl|c|cc|cpp|cxx|py|opencl|ocl|clc|clh|kernel)$ ]] || break
  ((count == 1)) || [[ ! ${arguments[count - 2]} =~ ^-(-pre-)?include$ ]] || break
  [[ $file != -* ]] || file=./$file
  files=("$file" "${files[@]}")
  unset 'arguments[count - 1]'
done
exec "$program" --skip-other-files "${files[@]}" "${arguments[@]}"
