#!/usr/bin/env bash
# Installs what warplint's build needs and this machine lacks: with apt on Debian, given root or sudo,
# and otherwise from conda-forge into the user's cache folder. WARPLINT_TOOLCHAIN=system or conda
# insists on one.
#
#   utils/setup.sh           to build and test
#   utils/setup.sh --lint    to lint as well, on Debian
set -euo pipefail
# shellcheck source=utils/tools.sh
source "$(dirname "${BASH_SOURCE[0]}")/tools.sh"

route=${WARPLINT_TOOLCHAIN:-}
case "$*" in
  "") ;;
  --lint) route=system debian_packages+=(clang-format-22 clang-tidy-22 mypy shellcheck) ;;
  *) echo "usage: utils/setup.sh [--lint]" >&2; exit 2 ;;
esac
if [[ ! $route =~ ^(|system|conda)$ ]]; then
  echo "setup: WARPLINT_TOOLCHAIN is '$route', and must be system or conda" >&2
  exit 2
fi

# The sysroot makes a program that runs wherever glibc is 2.17 or later. nlohmann_json is the oldest
# that we support, and fmt the newest.
conda_packages=(
  clangdev=22 clangxx=22 llvmdev=22 llvm-tools=22 lld=22 lit=22
  libstdcxx-devel_linux-64=14 libgcc-devel_linux-64=14 sysroot_linux-64=2.17
  ccache cmake ninja git python=3.11 zlib zstd-static fmt=12 nlohmann_json=3.10
  gtest gmock cmark-gfm jsonschema pre-commit scikit-build-core auditwheel patchelf
)

with_apt() {
  local missing as_root=()
  mapfile -t missing < <(missing_packages "${debian_packages[@]}")
  ((${#missing[@]})) || { echo "setup: nothing to install"; return 0; }
  if [[ $route != system ]]; then
    grep -qsx ID=debian /etc/os-release && ! use_conda_toolchain || return 1
  fi
  if (($(id -u) != 0)); then
    command -v sudo >/dev/null && sudo -v || return 1
    as_root=(sudo)
  fi
  echo "setup: installing ${missing[*]}"
  # One unreachable source need not stop us; the next step fails if it matters.
  "${as_root[@]}" apt-get update -qq || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

with_conda() {
  if [[ $(cat "$toolchain/complete" 2>/dev/null) == "${conda_packages[*]}" ]]; then
    echo "setup: using the tools in $toolchain"
    return 0
  fi
  echo "setup: fetching LLVM and Clang 22, CMake and the other build tools from conda-forge."
  echo "       They take about 3 GB, in $toolchain. Nothing of the system is changed."
  rm -rf "$toolchain"
  conda_create "$toolchain" "${conda_packages[@]}" || return 1
  echo "${conda_packages[*]}" >"$toolchain/complete"
}

if [[ $route != conda ]] && with_apt; then
  exit 0
elif [[ $route == system ]]; then
  echo "setup: these need apt and root. On Debian 12, LLVM 22 is in bookworm-security:" >&2
  missing_packages "${debian_packages[@]}" | xargs echo " " >&2
  exit 1
elif ! with_conda; then
  echo "setup: the tools could not be fetched. docs/installing.md lists what a build needs." >&2
  exit 1
fi
