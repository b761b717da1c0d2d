#!/usr/bin/env bash
# Installs what is missing, and builds the npm package in bindings/js/, and the playground.
#
#   scripts/web.sh                   builds both
#   scripts/web.sh --serve [PORT]    also serves the playground on 127.0.0.1, at 8000 by default
#   scripts/web.sh --package         builds the package alone
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

web_needs=(
    "make:make"
    "cmake:CMake 3.21 or later"
    "clang:clang 14 or later"
    "lld:lld, with wasm-ld"
    "wasi-libc:wasi-libc, where clang finds it"
    "libclang-rt-dev-wasm32:clang's runtime library for wasm32"
    "binaryen:Binaryen, with wasm-opt"
)
most_gzipped_bytes=220000

need_web_tools() {
    # A Node.js from elsewhere is kept, since Debian's packages may conflict with it.
    command -v node >/dev/null || web_needs+=("nodejs:Node.js 18.18 or later")
    command -v npm >/dev/null || web_needs+=("npm:npm")
    need "${web_needs[@]}"
    if [[ ! node_modules/.package-lock.json -nt package-lock.json ]]; then
        # `npm pack` runs this, and its own options must not reach the inner npm.
        npm ci --include=dev --ignore-scripts --no-audit --no-fund --no-dry-run
    fi
}

build_package() {
    use_quick_tools
    local generated=bindings/js/src/generated dist=bindings/js/dist
    node bindings/js/tools/declare.js "$generated/headers.ts" "$build/wasm/exports.txt"
    cmake -S bindings/js -B "$build/wasm" --log-level=WARNING -DCMAKE_RULE_MESSAGES=OFF \
        --no-warn-unused-cli >/dev/null
    cmake --build "$build/wasm" --parallel "$jobs"
    rm -rf "$dist"
    mkdir -p "$dist/cjs"
    # The first 1,024 bytes are the far end of the stack, and no pointer gets there.
    wasm-opt -Oz --flatten --rereloop -Oz -Oz \
        --low-memory-unused --zero-filled-memory --traps-never-happen --strip-producers \
        --enable-bulk-memory --enable-nontrapping-float-to-int --enable-sign-ext \
        "$build/wasm/gridray.wasm" -o "$dist/gridray.wasm"
    node bindings/js/tools/embed.js "$dist/gridray.wasm" "$generated/binary.ts"
    node_modules/.bin/tsc --project bindings/js
    node_modules/.bin/tsc --project bindings/js/tsconfig.cjs.json
    echo '{ "type": "commonjs" }' >"$dist/cjs/package.json"
    cp LICENSE bindings/js/
    local bytes
    bytes=$(gzip -c bindings/js/dist/gridray.wasm | wc -c)
    echo "The package is in bindings/js/. Its .wasm is $((bytes)) bytes gzipped."
    if ((bytes > most_gzipped_bytes)); then
        echo "That is more than the $most_gzipped_bytes that it may have." >&2
        exit 1
    fi
}

build_playground() {
    rm -rf "$build/web"
    node_modules/.bin/tsc --project playground --outDir "$build/web"
    node playground/tools/campaign.js examples/campaign.txt "$build/web/campaign.json"
    cp playground/static/* LICENSE "$build/web/"
    echo "The playground is in $build/web."
}

if [[ ! $* =~ ^(--package|--serve( [0-9]{1,5})?)?$ ]]; then
    echo "usage: scripts/web.sh [--serve [PORT] | --package]" >&2
    exit 2
fi
need_web_tools
build_package
[[ ${1-} == --package ]] || build_playground
if [[ ${1-} == --serve ]]; then
    exec node playground/tools/serve.js "$build/web" "${2-8000}"
fi
