#!/usr/bin/env bash
# Installs what is missing, and checks the format and the lint of the C, shell and Python files.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

# Takes patterns, and prints the files that match, tracked or new, for xargs -0.
files() {
    git ls-files -z --cached --others --exclude-standard -- "$@"
}

need_lint_tools

echo "== clang-format"
files '*.c' '*.h' | xargs -0 clang-format --dry-run --Werror

echo "== shellcheck"
files '*.sh' .ci/run | xargs -0 shellcheck --external-sources

echo "== flake8"
files '*.py' | xargs -0 flake8 --max-line-length 100

echo "== clang-tidy"
configure "$build/lint" -DGRIDRAY_TESTS=ON -DGRIDRAY_BENCH=ON >/dev/null
# It prints a line or two for every file, so its output is shown only if something is wrong.
if ! run-clang-tidy -quiet -j "$jobs" -p "$build/lint" >"$build/lint/tidy.log" 2>&1; then
    grep -v -e 'warnings\? generated' -e '^clang-tidy' "$build/lint/tidy.log"
    exit 1
fi
