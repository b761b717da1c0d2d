#!/usr/bin/env bash
# Installs what is missing, and checks the format and the lint of the C, shell and Python files.
# Usage: scripts/lint.sh [FILE...]     The default is every file, tracked or new.
set -euo pipefail
chosen=()
(($# == 0)) || mapfile -t chosen < <(realpath -m -- "$@")
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

# Takes a regular expression, and prints the chosen files that match it, for xargs -0.
files() {
    git ls-files -z --cached --others --exclude-standard -- "${chosen[@]}" |
        { grep -zE "$1" || true; }
}

# The largest files start first, so that none is left to run alone at the end.
check_with_clang_tidy() {
    configure_preset check
    files '\.(c|cpp)$' | while IFS= read -r -d '' file; do
        if grep -qF "/$file\"" "$build/check/compile_commands.json"; then
            printf '%s\0' "$file"
        fi
    done | xargs -0 -r ls -S | xargs -r -n 1 -P "$jobs" clang-tidy --quiet -p "$build/check" 2>&1 |
        { grep -v 'warnings\? generated' || true; }
}

need_lint_tools
for file in "${chosen[@]}"; do
    [[ -e $file ]] || fail "There is no $file."
done

echo "== clang-format"
files '\.[ch]$' | xargs -0 -r clang-format --dry-run --Werror

echo "== shellcheck"
files '\.sh$|^\.ci/run$' | xargs -0 -r shellcheck --external-sources

# The package in bindings/python/ has tools of its own, which scripts/python-test.sh runs.
echo "== flake8"
files '\.py$' | { grep -zv '^bindings/python/' || true; } |
    xargs -0 -r flake8 --max-line-length 100

echo "== mypy"
files '^bench/.*\.py$' | xargs -0 -r mypy --strict --cache-dir "$build/mypy"

echo "== layers"
files '^src/.*\.(c|cpp|h)$' | xargs -0 -r awk -f scripts/layers.awk docs/architecture.md

if ((${#chosen[@]} == 0)); then
    echo "== static names that clash when the sources are joined"
    scripts/amalgamate.sh >/dev/null
    cc -std=c17 -fsyntax-only "$build/amalgamation/gridray.c"
fi

echo "== clang-tidy"
check_with_clang_tidy
