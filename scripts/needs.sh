#!/usr/bin/env bash
# Sourced by test suites, to say what they need and to report what they skip.
#
# Every skip is a line, REASON<tab>WHAT, in the file that WERSCORE_SKIPS names, which
# scripts/each-language lists at the end. tests/skips writes those of Rust and pytest.

# The exit code of a suite that could not run at all, as in Automake.
readonly SKIPPED=77

# skip WHAT REASON: leaves out a part of the suite.
skip() {
    echo "skipped $1: $2"
    [[ -z ${WERSCORE_SKIPS:-} ]] || printf '%s\t%s\n' "$2" "$1" >>"$WERSCORE_SKIPS"
}

skip_suite() {
    skip "$0" "$1"
    exit "$SKIPPED"
}

has() { command -v "$1" >/dev/null; }

# need PROGRAM...: skips the suite unless all are on the path.
need() {
    local program missing=
    for program; do has "$program" || missing+="${missing:+, }$program"; done
    [[ -z $missing ]] || skip_suite "not installed: $missing"
}

# need_that REASON COMMAND...: skips the suite unless the command succeeds.
need_that() { "${@:2}" >/dev/null 2>&1 || skip_suite "$1"; }

# is_at_least LEAST COMMAND...: whether the first MAJOR.MINOR that the command prints is LEAST or later.
is_at_least() {
    [[ $("${@:2}" 2>&1) =~ ([0-9]+)(\.([0-9]+))? ]] || return
    ((BASH_REMATCH[1] * 1000 + ${BASH_REMATCH[3]:-0} >= ${1%.*} * 1000 + ${1#*.}))
}

has_go() { GOTOOLCHAIN=local is_at_least 1.24 go version; }

# can_link COMPILER [FLAG...]: whether an empty program builds and runs.
can_link() {
    local folder status=0
    folder=$(mktemp -d)
    { echo 'int main(void) { return 0; }' | "$@" -x c - -o "$folder/empty" && "$folder/empty"; } \
        >/dev/null 2>&1 || status=$?
    rm -rf "$folder"
    return "$status"
}

need_cmake() {
    need cmake
    need_that "CMake is older than 3.20" is_at_least 3.20 cmake --version
}

# What scripts/stage needs. The suites that use it name Linux's libraries and tools.
need_stage() {
    [[ $OSTYPE == linux* ]] || skip_suite "it runs only on Linux"
    need_cmake
    need cc
    [[ -n ${CMAKE_GENERATOR:-} ]] || need make
    has llvm-objcopy || need_that "neither rust-objcopy nor llvm-objcopy is installed" \
        test -x "$(rustc --print target-libdir)/../bin/rust-objcopy"
}

need_node() {
    need node npm
    need_that "Node is older than 20.16" is_at_least 20.16 node --version
}

need_python() {
    need python3
    need_that "python3 is older than 3.11" is_at_least 3.11 python3 --version
}

need_venv() {
    need_python
    need_that "python3 has no venv" python3 -c 'import ensurepip, venv'
}

need_python_headers() {
    need_that "python3 has no C headers" python3 -c \
        'import sysconfig; open(sysconfig.get_path("include") + "/Python.h")'
}

# The packages of benches/python. Some are compiled as they are installed.
need_peers() {
    [[ -z ${WERSCORE_PEERS_PYTHON:-} ]] || return 0
    need_venv
    need_python_headers
    need c++
    benches/python -c '' || skip_suite "pip could not install benches/requirements.txt"
}

# Options for pytest. They hold an absolute path, since a suite may leave the checkout.
# shellcheck disable=SC2034
pytest_options=(-q -rs -p no:cacheprovider -o "pythonpath='$PWD/tests/skips'" -p report_skips)
