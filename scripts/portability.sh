#!/usr/bin/env bash
# Installs what is missing, runs the engine's tests for other platforms under emulation, and checks
# that its results there are the same bytes as here.
# Usage: scripts/portability.sh [arm64] [windows]     The default is both.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

work=$build/portability
engine=(-DCMAKE_BUILD_TYPE=Release -DGRIDRAY_CLI=OFF -DGRIDRAY_FORMATS=OFF -DGRIDRAY_CADICAL=OFF
    -DGRIDRAY_THREADS=ON)

# Takes a platform's name, its compiler, and the command that runs its programs.
digest() {
    "$2" -std=c17 -O2 -static -Iinclude tests/portable/digest.c "$work/$1/libgridray.a" \
        -lm -pthread -o "$work/$1/digest.exe"
    # Windows ends printed lines with CRLF.
    "${@:3}" "$work/$1/digest.exe" | tr -d '\r' >"$work/$1/digest.txt"
}

# Takes a name, CMake's name for the system, a compiler and an emulator.
check_platform() {
    echo "== $1: building"
    # This also hides the libraries of this machine from pkg-config.
    PKG_CONFIG_LIBDIR=$root/tests/portable PKG_CONFIG_PATH='' compile "$work/$1" "${engine[@]}" \
        -DGRIDRAY_TESTS=ON -DGRIDRAY_WERROR=ON -DCMAKE_SYSTEM_NAME="$2" -DCMAKE_C_COMPILER="$3" \
        -DCMAKE_CROSSCOMPILING_EMULATOR="$4" -DCMAKE_EXE_LINKER_FLAGS=-static \
        -DGRIDRAY_INSTALL=OFF >/dev/null

    echo "== $1: the same bytes as here"
    digest "$1" "$3" "$4"
    diff "$work/native/digest.txt" "$work/$1/digest.txt"
    cat "$work/$1/digest.txt"

    echo "== $1: the engine's tests"
    run_tests "$work/$1" -R '^test_'
}

platforms=("$@")
((${#platforms[@]} > 0)) || platforms=(arm64 windows)

need_build_tools
compile "$work/native" "${engine[@]}" >/dev/null
digest native cc

for platform in "${platforms[@]}"; do
    case $platform in
    arm64)
        need "gcc-aarch64-linux-gnu:GCC for ARM64" "libc6-dev-arm64-cross:its C library" \
            "qemu-user:qemu-aarch64"
        check_platform arm64 Linux aarch64-linux-gnu-gcc qemu-aarch64
        ;;
    windows)
        need "gcc-mingw-w64-x86-64-posix:MinGW-w64, with POSIX threads" "wine:Wine" \
            "wine64:its 64-bit loader"
        export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml=
        wineboot --init >/dev/null 2>&1
        # MinGW's isfinite and its kin draw that warning wherever they are given a double.
        CFLAGS=-Wno-float-conversion check_platform windows Windows x86_64-w64-mingw32-gcc-posix wine
        ;;
    *)
        echo "usage: scripts/portability.sh [arm64] [windows]" >&2
        exit 2
        ;;
    esac
done
