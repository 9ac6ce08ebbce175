#!/usr/bin/env bash
# Checks the format and style of all the code. Any warning is a failure.
# shellcheck disable=SC2317  # `step` calls functions by name.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

utils/setup.sh --lint
# clang-tidy needs the compile commands and the generated files.
utils/build.sh all

# shellcheck source=utils/tools.sh
source utils/tools.sh
for tool in ruff actionlint; do
  command -v $tool >/dev/null || from_conda $tool ||
    { echo "lint: put $tool on PATH; it could not be fetched" >&2; exit 1; }
done
command -v npm >/dev/null || { echo "lint: the VS Code extension needs Node.js 20 and npm" >&2; exit 1; }
[[ -d tools/vscode/node_modules ]] || npm ci --prefix tools/vscode --silent

status=0
step() {
  echo "== $1"
  "${@:2}" || status=1
}
on_files() {
  git ls-files -z --cached --others --exclude-standard -- "${patterns[@]}" | xargs -0 "$@"
}

# actionlint reads an action only through a workflow that uses it.
check_action() (
  folder=$(mktemp -d)
  trap 'rm -rf "$folder"' EXIT
  mkdir -p "$folder"/{.git,.github/workflows,third_party/warplint}
  cp examples/github-workflow.yml .github/workflows/* "$folder/.github/workflows"
  cp action.yml "$folder/third_party/warplint"
  cd "$folder" && actionlint
)

check_page_script() {
  local tools=tools/vscode/node_modules/.bin script=lib/Report/Html/Page.js
  "$tools/tsc" --noEmit --allowJs --checkJs --strict --target es2022 "$script" &&
    "$tools/eslint" --config tools/vscode/eslint.config.mjs "$script"
}

# What lies in a test's Inputs is a user's file, in any style.
patterns=('*.cpp' '*.h' '*.inc' 'lib/Headers/*/*' ':!:*.md' ':!:*.txt' ':!:test/*/Inputs/*')
step clang-format on_files clang-format-22 --dry-run --Werror
step clang-tidy utils/lint/tidy.py
patterns=('*.py')
step "ruff check" on_files ruff check
step "ruff format" on_files ruff format --check
step mypy mypy --strict utils
patterns=('*.sh' .ci/run)
step shellcheck on_files shellcheck -x
step "tsc and eslint" npm run --prefix tools/vscode --silent check
step "tsc and eslint, for the HTML report" check_page_script
step actionlint check_action
exit "$status"
