#!/bin/sh
# Tries the tarball and the wheel of a folder, on a machine that needs no compiler or headers.
# The wheel is left out if there is no pip.
#
#   utils/package/try.sh DIR
set -eu

packages=$(cd "$1" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
cat >k.cu <<'END'
#include <cmath>
#include <cstdint>
#include <cub/cub.cuh>
#include <vector>
__global__ void k(std::uint32_t *out) { out[threadIdx.x * 32] = std::sqrt(2.f * cub::LaneId()); }
void run(std::vector<std::uint32_t> &v) { k<<<1024, 256>>>(v.data()); }
END

check() {
  "$1" --no-cache --notes --fail-on never --format compact k.cu >report.txt
  cat report.txt
  grep -q 'warning: .*uncoalesced-access' report.txt
  if grep -q 'host-code\|not-analysed' report.txt; then
    exit 1
  fi
}

tar -xzf "$packages"/warplint-*.tar.gz
check warplint-*/bin/warplint
if python3 -m pip --version >/dev/null 2>&1; then
  PYTHONUSERBASE=$scratch/user PIP_BREAK_SYSTEM_PACKAGES=1 python3 -m pip install -q --user --no-index "$packages"/warplint-*.whl
  check user/bin/warplint
fi
