#!/usr/bin/env bash
# Installs what is missing, makes every package, and uses each one from outside the checkout.
# The tarball and the .deb are left in build/packages/.
# Usage: scripts/packages.sh [CHECK...]     The checks are listed at the end; the default is all.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

need "${build_needs[@]}" "python3:Python 3.8 or later" "git:Git" "clang:Clang" "zsh:zsh" \
    "groff-base:groff" "dpkg-dev:dpkg-shlibdeps" "file:file, which CPack uses for a .deb"

tree=$build/check
work=$build/packages
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT
prefix=$outside/moved
strict=(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror)

# Shows a command's output only if it fails.
quietly() {
    "$@" >"$outside/log" 2>&1 || fail "$(cat "$outside/log")"
}

needed_libraries() {
    objdump --private-headers "$@" | awk '$1 == "NEEDED" { print $2 }' | sort -u
}

# Takes a build of client.c, and whether it is to have the `shared` or the `static` library.
check_client() {
    local linked=static
    [[ $(needed_libraries "$1") != *libgridray.so.1* ]] || linked=shared
    [[ $linked == "$2" ]] || fail "$1 has the $linked library, not the $2 one."
    "$1" | diff "$root/tests/compat/client.out" -
}

# Takes a prefix, and then options for pkg-config.
flags_from() {
    PKG_CONFIG_PATH=$(dirname "$(find "$1" -name gridray.pc)") pkg-config "${@:2}" gridray
}

# Takes a prefix, and uses the program and the shared library there.
check_tree() {
    local flags
    [[ $(echo '>.*' | "$1/bin/gridray" trace) == True ]] || fail "$1/bin/gridray does not work."
    read -ra flags < <(flags_from "$1" --cflags --libs)
    cc client.c "${flags[@]}" -o with_pkg_config
    check_client ./with_pkg_config shared
}

make_packages() {
    compile "$tree" -DCMAKE_BUILD_TYPE=Release -DGRIDRAY_FORMATS=ON -DGRIDRAY_CADICAL=ON \
        -DGRIDRAY_THREADS=ON >/dev/null
    mkdir -p "$work"
    rm -f "$work"/gridray[-_]*.{tar.gz,deb}
    quietly cpack --config "$tree/CPackConfig.cmake" -B "$work"
    quietly cpack --config "$tree/CPackSourceConfig.cmake" -B "$outside/source"
    quietly cmake --install "$tree" --prefix "$outside/installed"
    mv "$outside/installed" "$prefix"
    if grep -rlIF -e "$root/" -e "$tree/" -e "$outside/" "$prefix"/lib*; then
        fail "Those files name a folder of this build."
    fi
}

check_exports() {
    if nm --dynamic --defined-only "$prefix"/lib*/libgridray.so | grep -v ' gridray_'; then
        fail "The shared library exports those."
    fi
}

check_headers() {
    local header compiler
    for header in "$prefix"/include/gridray/*.h; do
        # Twice, to try its guard.
        printf '#include <gridray/%s>\n' "${header##*/}" "${header##*/}" >header.c
        for compiler in {gcc,clang}' -xc -std=c99' {g++,clang++}' -xc++ -std=c++11'; do
            $compiler "${strict[@]}" -fsyntax-only -I"$prefix/include" header.c
        done
    done
    # A function outside extern "C" would not link.
    local flags
    read -ra flags < <(flags_from "$prefix" --cflags --libs)
    {
        echo '#include <gridray/gridray.h>'
        echo 'typedef void (*any)(); any all[] = {'
        nm --dynamic --defined-only "$prefix"/lib*/libgridray.so | awk '{ print "any(" $3 ")," }'
        echo '}; int main() {}'
    } >all.cpp
    g++ all.cpp "${flags[@]}" -o all
}

check_pkg_config() {
    local flags
    check_tree "$prefix"
    read -ra flags < <(flags_from "$prefix" --cflags --libs --static)
    cc -static client.c "${flags[@]}" -o wholly_static
    check_client ./wholly_static static
}

check_find_package() {
    quietly cmake -S found -B found/build -DCMAKE_PREFIX_PATH="$prefix"
    quietly cmake --build found/build
    check_client found/build/with_shared shared
    check_client found/build/with_static static
}

# The repository is made from the source tarball, since the checkout may lack a branch or a history.
check_fetch_content() {
    local -x GIT_CONFIG_GLOBAL=/dev/null
    mkdir repository
    tar -xf source/*.tar.gz -C repository --strip-components=1
    git -C repository init --quiet --initial-branch=main
    git -C repository add --all
    git -C repository -c user.name=test -c user.email=test@example.invalid commit -qm Import
    quietly cmake -S fetched -B fetched/build -DURL="file://$outside/repository"
    quietly cmake --build fetched/build --parallel "$jobs"
    check_client fetched/build/client static
    quietly cmake --install fetched/build --prefix "$outside/parent"
    [[ ! -e parent ]] || fail "gridray adds its files to those that its parent installs."

    quietly cmake fetched/build -DBUILD_SHARED_LIBS=ON
    quietly cmake --build fetched/build --parallel "$jobs"
    check_client fetched/build/client shared
}

check_amalgamation() {
    local compiler
    quietly "$root/scripts/amalgamate.sh" vendor/gridray
    for compiler in 'gcc -O2' clang 'gcc -DGRIDRAY_WITH_THREADS -pthread'; do
        $compiler -std=c17 "${strict[@]}" -Ivendor client.c vendor/gridray/gridray.c -lm -o vendored
        check_client ./vendored static
    done
}

check_tarball() {
    mkdir tarball
    tar -xf "$work"/gridray-*.tar.gz -C tarball --strip-components=1
    check_tree "$outside/tarball"
}

check_deb() {
    local deb=("$work"/gridray_*.deb) library file
    dpkg-deb --extract "${deb[0]}" deb
    library=$(find "$outside/deb" -name libgridray.so.1)
    LD_LIBRARY_PATH=${library%/*} check_tree "$outside/deb/usr"
    for file in man/man1/gridray.1.gz zsh/vendor-completions/_gridray doc/gridray/copyright \
        bash-completion/completions/gridray; do
        [[ -s deb/usr/share/$file ]] || fail "The .deb lacks /usr/share/$file."
    done

    diff <(dpkg-deb --field "${deb[0]}" Depends | tr , '\n' | awk '{ print $1 }' | sort -u) \
        <(needed_libraries deb/usr/bin/gridray "$library" | packages_of_libraries) ||
        fail "The .deb depends on other packages (<) than its programs load (>)."
}

packages_of_libraries() {
    local architecture
    architecture=$(dpkg --print-architecture)
    sed 's|^|*/|' | xargs dpkg-query --search | awk -F: -v own="$architecture" \
        '$2 == own { print $1 }' | sort -u
}

check_manual_and_completions() {
    PREFIX=$prefix quietly python3 -B "$root/tests/packages/test_shell.py"
}

check_docs() {
    PKG_CONFIG_PATH=$(dirname "$(find "$prefix" -name gridray.pc)") \
        quietly python3 -B "$root/tests/packages/test_docs.py"
}

use_quick_tools
make_packages
cp -r tests/compat/client.c tests/packages/{found,fetched} "$outside"
cd "$outside"
checks=("$@")
((${#checks[@]} > 0)) || checks=(exports headers pkg_config find_package fetch_content amalgamation
    tarball deb manual_and_completions docs)
for check in "${checks[@]}"; do
    echo "== $check"
    "check_$check"
done
