#!/usr/bin/env bash
# Installs what is missing, runs the tests, and reports which lines of the library they reach.
# It fails under 90%. The lines themselves are shown in build/coverage/report/index.html.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

need "${build_needs[@]}" "${test_needs[@]}" "gcovr:gcovr 5 or later"
work=$build/coverage
mkdir -p "$work/report"
# Counts add up from run to run.
find "$work" -name '*.gcda' -delete
flags="--coverage -O1 -fprofile-update=atomic"
CC=gcc CXX=g++ compile_and_test "$work" -DCMAKE_BUILD_TYPE=None -DGRIDRAY_INSTALL=OFF \
    -DCMAKE_C_FLAGS="$flags" -DCMAKE_CXX_FLAGS="$flags"
gcovr --root "$root" --filter src/ --fail-under-line 90 \
    --print-summary --txt --html-details "$work/report/index.html" "$work/src"
