#!/usr/bin/env bash
# Installs what is missing, and fuzzes each parser under AddressSanitizer and UBSan.
#
#     scripts/fuzz.sh [SECONDS [TARGET...]]
#
# An input that fails is saved in build/fuzz/found/. Once the fault is fixed, move it to
# fuzz/seeds/TARGET/, where the tests replay it.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

seconds=${1:-4}
targets=("${@:2}")
if [[ ! $seconds =~ ^[1-9][0-9]*$ ]]; then
    echo "usage: scripts/fuzz.sh [SECONDS [TARGET...]]" >&2
    exit 2
fi
if ((${#targets[@]} == 0)); then
    targets=(fuzz/seeds/*)
    targets=("${targets[@]##*/}")
fi

need "${build_needs[@]}" "clang:Clang" "libclang-rt-dev:Clang's libFuzzer and sanitizers"
work=$build/fuzz
build_preset fuzz

fuzz() {
    # Every run starts from the committed seeds alone, so that it can be repeated.
    local corpus=$work/corpus/$1
    rm -rf "$corpus"
    mkdir -p "$corpus" "$work/found"
    if ! UBSAN_OPTIONS=print_stacktrace=1 "$work/fuzz/fuzz_$1" "$corpus" "fuzz/seeds/$1" \
        -seed=1 -max_total_time="$seconds" -max_len=2048 -timeout=60 -dict=fuzz/words.dict \
        -artifact_prefix="$work/found/$1-" 2>"$corpus.log"; then
        tail -n 60 "$corpus.log"
        return 1
    fi
    echo "$1: $(grep '^Done' "$corpus.log")"
}

export -f fuzz
export work seconds
printf '%s\n' "${targets[@]}" | xargs -P "$jobs" -I{} bash -c 'fuzz {}'
