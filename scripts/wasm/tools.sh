#!/usr/bin/env bash
# Sourced from the root. Installs the pinned tools of bindings/js, and puts them on the path.

js=$PWD/bindings/js
[[ $js/node_modules/.package-lock.json -nt $js/package-lock.json ]] ||
    (cd "$js" && npm ci --silent --ignore-scripts --no-audit)
PATH=$js/node_modules/.bin:$PATH
