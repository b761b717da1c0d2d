#!/usr/bin/env bash
# Installs what is missing, builds the tests, and runs them.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

need_test_tools
compile_and_test "$build/check"
