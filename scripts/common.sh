# shellcheck shell=bash
# Sourced by the other scripts: what each needs installed, and how to build.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck disable=SC2034  # The scripts that source this one use it.
build=${GRIDRAY_BUILD_DIR:-$root/build}
jobs=$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)
cd "$root" || exit

# Each entry is a Debian package, a colon, and what to look for on other systems.
build_needs=(
    "gcc:a C17 compiler"
    "g++:a C++ compiler, to link CaDiCaL"
    "libcadical-dev:CaDiCaL, with its headers"
    "libc6-dev:the C library's headers"
    "make:make"
    "cmake:CMake 3.21 or later"
    "pkg-config:pkg-config"
    "libjansson-dev:Jansson, with its headers"
    "libpng-dev:libpng 1.6, with its headers"
    "libyaml-dev:libyaml, with its headers"
    "scdoc:scdoc, for the manual page"
)
test_needs=(
    "libcmocka-dev:cmocka, with its headers"
    "python3:Python 3.8 or later"
    "locales:locale sources, for one test"
)
lint_needs=(
    "git:Git"
    "ninja-build:Ninja"
    "ccache:ccache"
    "clang-format:clang-format 14"
    "clang-tidy:clang-tidy 14"
    "shellcheck:ShellCheck"
    "flake8:flake8"
    "mypy:mypy"
    "python3-dev:Python's headers"
    "libtcod-dev:libtcod, with its headers"
)

need_build_tools() { need "${build_needs[@]}"; }
need_test_tools() { need "${build_needs[@]}" "${test_needs[@]}"; }
need_lint_tools() { need "${build_needs[@]}" "${test_needs[@]}" "${lint_needs[@]}"; }

need() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "There is no apt here, so nothing gets installed. This script needs:" >&2
        printf '  - %s\n' "${@#*:}" >&2
        return
    fi
    local package missing=()
    for package in "${@%%:*}"; do
        is_installed "$package" || missing+=("$package")
    done
    if ((${#missing[@]} > 0)); then
        echo "Installing ${missing[*]}" >&2
        apt_get update
        apt_get install --yes --no-install-recommends "${missing[@]}"
    fi
}

is_installed() {
    [[ $(dpkg-query --show --showformat='${Status}' "$1" 2>/dev/null) == *"ok installed"* ]]
}

apt_get() {
    # Two stages of .ci/run may want apt at once, and then one has to wait.
    local command=(flock "$root/scripts/common.sh" env DEBIAN_FRONTEND=noninteractive
        apt-get -qq "$@")
    if ((EUID == 0)); then
        "${command[@]}"
    elif command -v sudo >/dev/null; then
        sudo "${command[@]}"
    else
        echo "There is no sudo here. Install those packages as root, then run this again." >&2
        return 1
    fi
}

fail() {
    echo "$*" >&2
    exit 1
}

# CMake looks at these only when it sets up a new build directory.
use_quick_tools() {
    if command -v ninja >/dev/null; then
        export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja}
    fi
    if command -v ccache >/dev/null; then
        export CMAKE_C_COMPILER_LAUNCHER=ccache CMAKE_CXX_COMPILER_LAUNCHER=ccache
        # This spares a miss its second run of the preprocessor.
        export CCACHE_DEPEND=1
    fi
}

# Takes the name of a preset in CMakePresets.json, which is also that of its build directory.
configure_preset() {
    configure "$build/$1" --preset "$1" >/dev/null
}

# Takes a preset, and then the targets to build if not all.
build_preset() {
    local targets=("${@:2}")
    configure_preset "$1"
    cmake --build "$build/$1" --parallel "$jobs" --target "${targets[@]:-all}"
}

# Each of these takes a build directory, and then options for CMake.

configure() {
    use_quick_tools
    cmake -S "$root" -B "$1" --log-level=WARNING "${@:2}"
}

compile() {
    configure "$@"
    cmake --build "$1" --parallel "$jobs"
}

compile_and_test() {
    compile "$@" -DGRIDRAY_TESTS=ON
    run_tests "$1"
}

# Takes a build directory, and then options for CTest.
run_tests() {
    ctest --test-dir "$1" --parallel "$jobs" --output-on-failure --no-tests=error "${@:2}"
}
