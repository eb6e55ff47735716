#!/bin/sh
# Double-click this on a Mac. It finds a Python for scripts/start.py, on Linux and for make too.

start="$(dirname "$0")/scripts/start.py"

finish() {
    # Terminal may close its window at the end, before a failure has been read.
    if [ "$1" != 0 ] && [ -t 0 ] && [ -z "${MAKELEVEL:-}" ]; then
        printf 'Press Return to close. '
        read -r _
    fi
    exit "$1"
}

if [ ! -f "$start" ]; then
    echo "This file needs the rest of Rollkeeper's folder. Unpack the whole download, and start it there." >&2
    finish 1
fi

if [ -n "${PYTHON:-}" ]; then
    names=$PYTHON
else
    # The installers of python.org and Homebrew do not always reach PATH.
    names=$(printf '%s\n' python3 python3.15 python3.14 python3.13 python3.12 python3.11 python \
        /Library/Frameworks/Python.framework/Versions/3.*/bin/python3 /opt/homebrew/bin/python3)
fi

found=none
IFS='
'
for name in $names; do
    python=$(command -v "$name") || continue
    # Without Apple's developer tools, this one only offers to install them.
    if [ "$python" = /usr/bin/python3 ] && [ "$(uname)" = Darwin ]; then
        xcode-select -p > /dev/null 2>&1 || continue
    fi
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2> /dev/null; then
        "$python" "$start" "$@"
        finish $?
    fi
    if [ "$found" = none ]; then found=$("$python" --version 2>&1) || found=none; fi
done

echo "Rollkeeper needs Python 3.11 or later, and found $found." >&2
echo "Go to https://www.python.org/downloads/ and press Download Python." >&2
echo "Open the installer that it gives you, and then start Rollkeeper again." >&2
finish 1
