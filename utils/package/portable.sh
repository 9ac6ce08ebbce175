#!/usr/bin/env bash
# Builds a wheel and a tarball that run on old and new Linux alike, with conda-forge's toolchain.
#
#   utils/package/portable.sh OUTPUT_DIR [BUILD_DIR]
set -euo pipefail

if (($# < 1 || $# > 2)) || [[ $1 == -* ]]; then
  echo "usage: utils/package/portable.sh OUTPUT_DIR [BUILD_DIR]" >&2
  exit 2
fi
root=$(realpath -- "$(dirname "${BASH_SOURCE[0]}")/../..")
output=$(realpath -m -- "$1")
build=$(realpath -m -- "${2:-$root/build-package}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

export WARPLINT_TOOLCHAIN=conda
"$root/utils/setup.sh"
# shellcheck source=utils/tools.sh
source "$root/utils/tools.sh"
use_conda_toolchain
# shellcheck source=utils/jobs.sh
source "$root/utils/jobs.sh"

python -m pip wheel "$root" --no-build-isolation --no-deps -w "$scratch/built" -C "build-dir=$build"
python -m wheel unpack -d "$scratch/unpacked" "$scratch"/built/*.whl
tree=$(echo "$scratch"/unpacked/*)
data=$(echo "$tree"/*.data)
# The toolchain's own folder means nothing on another machine.
patchelf --remove-rpath "$data/scripts/warplint"
mkdir -p "$scratch/packed" "$output"
python -m wheel pack -d "$scratch/packed" "$tree"
# It refuses the tag if the program needs a newer glibc.
auditwheel repair --plat manylinux_2_17_x86_64 --only-plat -w "$output" "$scratch"/packed/*.whl

name=$(basename "$tree")-linux-x86_64
mv "$data/data" "$scratch/$name"
mv "$data/scripts" "$scratch/$name/bin"
tar -C "$scratch" --owner=0 --group=0 -czf "$output/$name.tar.gz" "$name"
echo "wrote $output/$name.tar.gz"
