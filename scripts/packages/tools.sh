#!/usr/bin/env bash
# Sourced by the release's scripts: the platforms, and the pinned tools that build for them.

platforms=(
    linux-x86_64 windows-x86_64 linux-musl-x86_64 linux-aarch64 macos-aarch64 linux-musl-aarch64
    macos-x86_64
)
readonly all_platforms=${platforms[*]}
# shellcheck disable=SC2034
version=$(sed -n '/^version = /{s/[^0-9.]//gp;q}' Cargo.toml)

# The oldest that the packages run on, which is the first for Apple's own CPUs.
# shellcheck disable=SC2034
readonly MACOS_VERSION=11.0
readonly RUST_VERSION=1.93.1 ZIG_VERSION=0.17.1 ZIGBUILD_VERSION=0.24.1

require_platform() {
    [[ -z $1 || " $all_platforms " != *" $1 "* ]] || return 0
    echo "$0: '$1' is not a platform; choose from: $all_platforms" >&2
    exit 2
}

# use_cross_rust [TARGET...]: puts first on the path a Rust with its sources and the standard
# libraries of these targets, from conda-forge unless WERSCORE_CROSS_RUST has them already.
use_cross_rust() {
    local rust=${WERSCORE_CROSS_RUST:-$HOME/.cache/werscore/rust-$RUST_VERSION}
    local missing=() target action=install
    if [[ ! -x $rust/bin/cargo ]]; then
        missing+=("rust=$RUST_VERSION")
        action=create
    fi
    [[ -d $rust/lib/rustlib/src/rust/library ]] || missing+=("rust-src=$RUST_VERSION")
    for target; do
        [[ -d $rust/lib/rustlib/$target ]] || missing+=("rust-std-$target=$RUST_VERSION")
    done
    if ((${#missing[@]})); then
        if ! command -v micromamba >/dev/null; then
            echo "$0: install micromamba, or put ${missing[*]} in $rust" >&2
            return 1
        fi
        micromamba "$action" -qy -p "$rust" -c conda-forge "${missing[@]}"
    fi
    PATH=$rust/bin:$PATH
}

# Sets $zig to a virtual environment with zig and cargo-zigbuild.
use_zig() {
    zig=$HOME/.cache/werscore/zig-$ZIG_VERSION-$ZIGBUILD_VERSION
    [[ -x $zig/bin/cargo-zigbuild ]] && return
    python3 -m venv "$zig"
    "$zig/bin/pip" install --quiet "ziglang==$ZIG_VERSION" "cargo-zigbuild==$ZIGBUILD_VERSION"
}

# Takes Rust off the path, as it is for those who use the packages.
hide_rust() {
    local folder folders kept=
    IFS=: read -ra folders <<<"$PATH"
    for folder in "${folders[@]}"; do
        [[ -x $folder/cargo || -x $folder/rustc ]] || kept+=${kept:+:}$folder
    done
    PATH=$kept
}
