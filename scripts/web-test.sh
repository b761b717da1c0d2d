#!/usr/bin/env bash
# Installs what is missing, and checks the npm package and the playground.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

need "${build_needs[@]}" "chromium:Chromium, with its path in CHROMIUM" \
    "firefox-esr:Firefox, with its path in FIREFOX" \
    "python3:Python 3.8 or later" "fonts-dejavu-core:a font" "clang-tidy:clang-tidy 14"

echo "== Build, with tsc"
scripts/web.sh
configure "$build/check"
cmake --build "$build/check" --parallel "$jobs" --target gridray_cli

echo "== The printed booklet"
GRIDRAY=$build/check/gridray python3 -B tests/cli/print_booklet.py

echo "== clang-tidy"
clang-tidy --quiet -p "$build/wasm" bindings/js/glue/*.c

echo "== Prettier and ESLint"
node_modules/.bin/prettier --check --log-level warn eslint.config.js \
    '{bindings/js,playground}/**/*.{js,cjs,ts}' '!bindings/js/{dist,src/generated}'
node_modules/.bin/eslint --max-warnings 0 eslint.config.js bindings/js playground

echo "== The package and the playground"
node --test --test-reporter spec {bindings/js,playground}/test/*.test.js

echo "== The packed package"
node --test --test-reporter spec bindings/js/test/packed.js
