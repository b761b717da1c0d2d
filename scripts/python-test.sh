#!/usr/bin/env bash
# Installs what is missing, and checks the Python package in each way that it can be installed.
# The sdist and the repaired wheel are left in build/python/dist/.
# Usage: scripts/python-test.sh [CHECK...]     The checks are listed at the end; the default is all.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

need "${build_needs[@]}" "git:Git" "python3-venv:Python 3.11 or later, with venv" \
    "python3-dev:Python's headers"

tools=$build/python/venv/bin
dist=$build/python/dist
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT
export PIP_DISABLE_PIP_VERSION_CHECK=1 PYTHONDONTWRITEBYTECODE=1

install_tools() {
    [[ -x $tools/pip ]] || python3 -m venv "$build/python/venv"
    "$tools/pip" install --quiet --requirement bindings/python/requirements-dev.txt
}

# The files as they are now, since the checkout may have changes, or lack a history.
copy_as_repository() {
    local -x GIT_CONFIG_GLOBAL=/dev/null
    mkdir "$1"
    git ls-files -z --cached --others --exclude-standard |
        tar --create --null --ignore-failed-read --files-from - | tar --extract --directory "$1"
    git -C "$1" init --quiet --initial-branch=main
    git -C "$1" add --all
    git -C "$1" -c user.name=test -c user.email=test@example.invalid commit -qm Import
}

# Takes a folder of programs, and then options for pytest.
test_installed() {
    (cd "$outside" && GRIDRAY=$build/check/gridray "$1/python" -m pytest --quiet -rs \
        -p no:cacheprovider "$root/bindings/python/tests" "${@:2}")
}

# Takes the name of a new environment, and then the command that installs the package in it.
install_and_try() {
    local programs=$outside/$1/bin
    "$tools/python" -m venv "$outside/$1"
    PATH=$programs:${bare_path:-$PATH} PIP_QUIET=1 "${@:2}"
    "$programs/pip" install --quiet pytest
    test_installed "$programs" -k 'test_cases or test_files or readme'
}

check_lint() {
    "$tools/ruff" check --no-cache
    "$tools/ruff" format --no-cache --check
    "$tools/mypy" --cache-dir "$build/python/mypy"
}

# `build` makes the wheel from the sdist, and so tries that too.
check_wheel() {
    rm -rf "$dist"
    "$tools/python" -m build --quiet --outdir "$outside/dist"
    PATH=$tools:$PATH auditwheel repair --wheel-dir "$dist" "$outside"/dist/*-cp311-abi3-*.whl
    cp "$outside"/dist/*.tar.gz "$dist"
    "$tools/abi3audit" --strict "$dist"/*.whl
    "$tools/pip" uninstall --quiet --yes gridray
    "$tools/pip" install --quiet "$dist"/*.whl
    (cd "$outside" && "$tools/python" -m mypy.stubtest gridray._core)
    test_installed "$tools"
}

# With a C compiler and Git alone: no CMake, make, pkg-config or C++.
check_git_url() {
    local program bare_path=$outside/bare
    mkdir "$bare_path"
    for program in cc gcc as ld ar ranlib git sh uname; do
        ln -s "$(command -v "$program")" "$bare_path"
    done
    copy_as_repository "$outside/repository"
    install_and_try from_git pip install "git+file://$outside/repository"
}

check_readme() {
    local line
    line=$(grep -m 1 '^    pip install ' README.md)
    copy_as_repository "$outside/checkout"
    install_and_try from_checkout env --chdir "$outside/checkout" sh -c "$line"
}

install_tools
# In a subshell, so that pip does not inherit the choice of Ninja and ccache.
(build_preset check gridray_cli >/dev/null)
checks=("$@")
((${#checks[@]} > 0)) || checks=(lint wheel git_url readme)
for check in "${checks[@]}"; do
    echo "== $check"
    "check_$check"
done
