#!/usr/bin/env bash
# Builds this revision in a temporary folder and installs it, needing no LLVM afterwards.
# It uses the tools that are there, or that utils/setup.sh has fetched.
# CMAKE_ARGS adds options for CMake.
#
#   utils/install.sh PREFIX
set -euo pipefail

if (($# != 1)) || [[ $1 == -* ]]; then
  echo "usage: utils/install.sh PREFIX" >&2
  exit 2
fi
prefix=$(realpath -m -- "$1")
root=$(realpath -- "$(dirname "${BASH_SOURCE[0]}")/..")
build=$(mktemp -d "$root/build-install.XXXXXX")
trap 'rm -rf "$build"' EXIT

# shellcheck source=utils/tools.sh
source "$root/utils/tools.sh"
use_conda_toolchain || true
export CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1
if command -v ninja >/dev/null; then
  export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja}
fi
read -ra options <<<"${CMAKE_ARGS:-}"
if ! cmake -S "$root" -B "$build" -C "$root/cmake/PackageDefaults.cmake" "${options[@]}" \
  >"$build/configure.log" 2>&1; then
  tail -n 15 "$build/configure.log" >&2
  cat >&2 <<END

warplint cannot be built here. It needs CMake 3.25, LLVM and Clang 22 with their development
files, fmt, nlohmann_json, zlib and zstd. This installs them:
  $root/utils/setup.sh
Or install a warplint wheel or .deb that was built elsewhere: see $root/docs/installing.md.
END
  exit 2
fi
sed -n '/^CMake Warning/,/^$/p' "$build/configure.log" >&2

# shellcheck source=utils/jobs.sh
source "$root/utils/jobs.sh"
cmake --build "$build" --target warplint
cmake --install "$build" --prefix "$prefix" --strip >/dev/null
echo "installed $prefix/bin/warplint"
