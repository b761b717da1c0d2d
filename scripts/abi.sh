#!/usr/bin/env bash
# Installs what is missing, and checks that the shared library still suits programs that were linked
# with the baseline. Added functions and enumerators pass; anything changed or removed fails.
# Usage: scripts/abi.sh [--update]     With --update, the library becomes the new baseline.
set -euo pipefail
export LC_ALL=C
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

[[ $* == '' || $* == --update ]] || fail "usage: scripts/abi.sh [--update]"
baseline=tests/compat/libgridray.abi
work=$build/no-cadical

need "${build_needs[@]}" "${test_needs[@]}" "abigail-tools:libabigail's abidw and abidiff"
build_preset no-cadical gridray_shared

# Only the public types, and nothing that depends on where or on what it was built.
abidw "$work/libgridray.so" --out-file "$work/libgridray.abi" \
    --suppressions tests/compat/opaque.abignore --exported-interfaces-only \
    --no-corpus-path --no-comp-dir-path --no-show-locs --short-locs --no-architecture \
    --no-elf-needed --no-parameter-names --type-id-style hash

declared() {
    cc -E -P include/gridray/gridray.h | grep -o 'gridray_[a-z0-9_]*(' | tr -d '(' | sort -u
}
exported() {
    nm --dynamic --defined-only --format=just-symbols "$work/libgridray.so" | sort
}
described() {
    sed -n "s/.*<function-decl .*elf-symbol-id='\([^']*\)'.*/\1/p" "$work/libgridray.abi" | sort -u
}

diff <(declared) <(exported) ||
    fail "The headers declare (<) other functions than the library exports (>)."
# abidiff would pass over a function whose type it does not know.
diff <(exported) <(described) || fail "abidw found no type for these functions (<)."

if [[ $* == --update ]]; then
    cp "$work/libgridray.abi" "$baseline"
    echo "Wrote $baseline, with $(exported | wc -l) functions."
else
    abidiff --no-default-suppression --no-added-syms "$baseline" "$work/libgridray.abi" ||
        fail "This would break programs that were linked with an earlier release."
    echo "The library exports $(exported | wc -l) functions, and keeps to $baseline."
fi
