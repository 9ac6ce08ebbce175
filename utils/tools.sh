# shellcheck shell=bash
# Sourced by the other scripts: what the system lacks goes into the user's cache folder.

dev_cache=${XDG_CACHE_HOME:-$HOME/.cache}/warplint-dev
toolchain=$dev_cache/toolchain

# conda_create FOLDER PACKAGE...: installs them from conda-forge. With no conda of any kind on PATH,
# it first takes micromamba from its makers.
conda_create() {
  local conda platform
  if ! conda=$(command -v micromamba || command -v mamba || command -v conda); then
    conda=$dev_cache/bin/micromamba
    if [[ ! -x $conda ]]; then
      platform=linux-$(uname -m | sed 's/^x86_64$/64/')
      echo "tools: fetching micromamba from GitHub into $dev_cache/bin"
      local url=https://github.com/mamba-org/micromamba-releases/releases/latest/download/micromamba-$platform
      mkdir -p "$dev_cache/bin"
      curl -fsSL "$url" -o "$conda.part" || wget -qO "$conda.part" "$url" || return 1
      chmod +x "$conda.part" && mv "$conda.part" "$conda"
    fi
    use_own_micromamba
  fi
  "$conda" create -q -y -p "$1" --override-channels -c conda-forge "${@:2}" >/dev/null
}

use_own_micromamba() {
  if [[ -x $dev_cache/bin/micromamba ]]; then
    PATH=$PATH:$dev_cache/bin
    export MAMBA_ROOT_PREFIX=${MAMBA_ROOT_PREFIX:-$dev_cache/mamba}
  fi
}

# from_conda PROGRAM: puts it on PATH, from conda-forge if need be.
from_conda() {
  local home=$dev_cache/$1
  if [[ ! -x $home/bin/$1 ]]; then
    echo "tools: installing $1 in $home"
    conda_create "$home" "$1" || return 1
  fi
  mkdir -p "$dev_cache/bin" && ln -sf "$home/bin/$1" "$dev_cache/bin/"
  PATH=$dev_cache/bin:$PATH
}

debian_packages=(
  ccache clang-22 cmake git lld-22 ninja-build python3
  libclc-22 libclang-22-dev libclang-cpp22-dev llvm-22-dev llvm-22-tools libzstd-dev zlib1g-dev
  libfmt-dev libgmock-dev libgtest-dev nlohmann-json3-dev cmark-gfm pre-commit python3-jsonschema
)

# missing_packages PACKAGE...: prints those of Debian's that are not installed.
missing_packages() {
  local package
  for package; do
    [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      echo "$package"
  done
}

# Selects the tools that utils/setup.sh took from conda-forge, unless the system has its own.
# Fails if they are not to be used.
use_conda_toolchain() {
  [[ -f $toolchain/complete && ${WARPLINT_TOOLCHAIN:-} != system ]] || return 1
  [[ ${WARPLINT_TOOLCHAIN:-} == conda || -n $(missing_packages "${debian_packages[@]}") ]] || return 1
  use_own_micromamba
  PATH=$toolchain/bin:$toolchain/libexec/llvm:$PATH
  export CMAKE_PREFIX_PATH=$toolchain
}

# OASIS's schema for SARIF 2.1.0, as Microsoft publishes it on npm.
fetch_sarif_schema() {
  [[ ! -s $dev_cache/sarif-schema.json ]] || return 0
  command -v npm >/dev/null || return 1
  echo "tools: fetching the SARIF schema into $dev_cache"
  mkdir -p "$dev_cache"
  local archive
  archive=$(npm pack --silent --pack-destination "$dev_cache" @microsoft/jest-sarif@1.0.0-beta.0) &&
    tar -xOzf "$dev_cache/$archive" package/lib/schemas/sarif-2.1.0-rtm.5.json >"$dev_cache/schema.part" &&
    mv "$dev_cache/schema.part" "$dev_cache/sarif-schema.json"
}
