#!/usr/bin/env bash
# Sourced by the scripts that need another platform's Python or JDK, to build for it or to run it.

# conda_package PLATFORM NAME=VERSION: prints the folder where conda-forge's build is installed.
conda_package() {
    local -A subdirs=(
        [linux-x86_64]=linux-64 [linux-aarch64]=linux-aarch64 [windows-x86_64]=win-64
        [macos-x86_64]=osx-64 [macos-aarch64]=osx-arm64
    )
    local folder=$HOME/.cache/werscore/${2/=/-}-$1
    if ! compgen -G "$folder/conda-meta/${2/=/-}*.json" >/dev/null; then
        if ! command -v micromamba >/dev/null; then
            echo "$0: install micromamba, which fetches $2 for $1" >&2
            return 1
        fi
        micromamba create -qy -p "$folder" --platform "${subdirs[$1]}" -c conda-forge "$2" >&2 || return
    fi
    # On Linux micromamba puts pip in lib/, which to Wine would hide Python's own Lib/.
    [[ $1 != windows-* || ! -d $folder/Lib ]] || rm -rf "${folder:?}/lib"
    echo "$folder"
}
