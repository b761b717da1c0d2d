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
CC=clang CXX=clang++ compile "$work" -DGRIDRAY_FUZZ=ON -DGRIDRAY_CLI=OFF \
    -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS=-O1 >/dev/null

for target in "${targets[@]}"; do
    # Every run starts from the committed seeds alone, so that it can be repeated.
    corpus=$work/corpus/$target
    rm -rf "$corpus"
    mkdir -p "$corpus" "$work/found"
    if ! UBSAN_OPTIONS=print_stacktrace=1 "$work/fuzz/fuzz_$target" "$corpus" "fuzz/seeds/$target" \
        -seed=1 -max_total_time="$seconds" -max_len=2048 -timeout=60 -dict=fuzz/words.dict \
        -artifact_prefix="$work/found/$target-" 2>"$corpus.log"; then
        tail -n 60 "$corpus.log"
        exit 1
    fi
    echo "$target: $(grep '^Done' "$corpus.log")"
done
