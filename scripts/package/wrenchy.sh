#!/bin/sh
# The `wrenchy` command of a packaged app. Electron runs it as Node, so none has to be installed.
self=$(readlink -f "$0")
resources=${self%/bin/*}
app=$resources/../wrenchy
[ -d "$resources/../MacOS" ] && app=$resources/../MacOS/Wrenchy

case $1 in
  -h | --help | -V | --version | [!-]*)
    ELECTRON_RUN_AS_NODE=1 exec "$app" "$resources/app.asar/out/main/cli.js" "$@"
    ;;
esac

# Terminals inside Electron editors set this.
unset ELECTRON_RUN_AS_NODE
# As root, Chromium refuses to start with its sandbox.
[ "$(id -u)" = 0 ] && set -- --no-sandbox "$@"
exec "$app" "$@"
