#!/usr/bin/env bash
# Sourced, from the project's root, by the tests that run Windows programs.

# use_wine CC: readies a Wine prefix of our own. CC is a C compiler for Windows.
use_wine() {
    # Wine reads arguments and file names in the locale's encoding.
    export LC_ALL=C.UTF-8 WINEPREFIX=$HOME/.cache/werscore/wine WINEDEBUG=-all
    export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=d'
    mkdir -p "$WINEPREFIX"
    # Wine's services would start again for each program, and hold its pipes open until they end.
    wineserver --persistent=30 >/dev/null 2>&1 || true
    wine cmd /c exit >/dev/null 2>&1
    local library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
    [[ -f $library ]] || "$1" -shared scripts/windows/process_prng.c -ladvapi32 -o "$library"
}
