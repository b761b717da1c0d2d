#!/usr/bin/env bash
# Writes the library as two files, gridray.c and gridray.h, that need only the C library.
# Usage: scripts/amalgamate.sh [FOLDER]     The default is build/amalgamation.
set -euo pipefail
export LC_ALL=C
out=${1:-}
[[ -z $out || $out == /* ]] || out=$PWD/$out
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
out=${out:-$build/amalgamation}
mapfile -t sources < <(find src -name '*.c' | sort)

print_banner() {
    printf '/* gridray, joined into two files by scripts/amalgamate.sh. Edit its sources instead.\n\n'
    cat LICENSE
    printf '*/\n'
}

# Prints the files, each after the headers below `folder` that it includes, and each only once.
# The macros of a .c file end with it, as they do when it is compiled alone.
join_files() {
    awk -v folder="$1" '
        function exists(path,    line, found) {
            found = (getline line < path) >= 0
            close(path)
            return found
        }
        function emit(path,    line, part, body, macros, headers, count, i) {
            if (path in emitted)
                return
            emitted[path] = 1
            while ((getline line < path) > 0) {
                if (line ~ /^#include "/) {
                    split(line, part, "\"")
                    headers[++count] = folder "/" part[2]
                } else if (line !~ /^#include <gridray\// && line !~ /^#define _[A-Z_]*_SOURCE/) {
                    body = body line "\n"
                    if (path ~ /\.c$/ && line ~ /^#define /) {
                        split(line, part, /[ (]/)
                        macros = macros "#undef " part[2] "\n"
                    }
                }
            }
            close(path)
            for (i = 1; i <= count; i++) {
                if (!(headers[i] in emitted) && !exists(headers[i])) {
                    print path " includes " headers[i] ", which is not there" > "/dev/stderr"
                    exit 1
                }
                emit(headers[i])
            }
            printf "\n/* ==== %s ==== */\n\n%s%s", path, body, macros
        }
        BEGIN {
            for (argument = 1; argument < ARGC; argument++)
                emit(ARGV[argument])
        }' "${@:2}"
}

# These only work ahead of the first system header.
print_feature_macros() {
    awk '/^#define _[A-Z_]*_SOURCE/ && !seen[$2]++ {
             print "#ifndef " $2 "\n" $0 "\n#endif"
         }' "${sources[@]}"
}

mkdir -p "$out"
{
    print_banner
    join_files include/gridray include/gridray/gridray.h
} >"$out/gridray.h"
{
    print_banner
    echo
    print_feature_macros
    cat <<'C'

/* Fused multiply-add would make costs differ in their last bit between platforms. */
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__FP_FAST_FMA) && !defined(__STRICT_ANSI__)
#pragma GCC optimize("fp-contract=off")
#endif

/* Some inline helpers serve only the parts that need other libraries. */
#pragma GCC diagnostic ignored "-Wunused-function"
/* A name that is local in one source file may be a static one in another. */
#pragma GCC diagnostic ignored "-Wshadow"

#include "gridray.h"
C
    join_files src "${sources[@]}"
} >"$out/gridray.c"
echo "Wrote $out/gridray.c and $out/gridray.h"
