#!/usr/bin/env bash
# Installs what is missing, runs the tests, and reports which lines of the library they reach.
# This is also the run in which the scalar code stands in for the vector code.
# It fails under 90%. The lines themselves are shown in build/coverage/report/index.html.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

need "${build_needs[@]}" "${test_needs[@]}" "gcovr:gcovr 5 or later"
work=$build/coverage
mkdir -p "$work/report"
# Counts add up from run to run.
find "$work" -name '*.gcda' -delete
build_preset coverage
# Whole scenarios take long here, and the other tests reach the same lines.
run_tests "$work" -E cli_test_movingai
# Threads race on the counts, as atomic ones take several times as long. That can leave a count
# negative, and gcovr then passes over its line.
gcovr --root "$root" --filter src/ --fail-under-line 90 --gcov-ignore-parse-errors -j "$jobs" \
    --print-summary --txt --html-details "$work/report/index.html" "$work/src"
