#!/usr/bin/env bash
# Configures build/ and builds the named targets, by default the program.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# With paths made relative, ccache serves every checkout from one cache.
export CCACHE_BASEDIR=$PWD CCACHE_NOHASHDIR=1
# What ccache asks for, to work with precompiled headers.
export CCACHE_SLOPPINESS=pch_defines,time_macros

# shellcheck source=utils/jobs.sh
source utils/jobs.sh

# shellcheck source=utils/tools.sh
source utils/tools.sh
preset=default
! use_conda_toolchain || preset=conda

[[ -f build/build.ninja ]] || cmake --preset $preset --log-level=WARNING
cmake --build build --target "${@:-warplint}"
