#!/bin/sh
# Find or install a Chromium for the browser tests. Given the playwright command, it may use that.
set -eu

for name in chromium chromium-browser google-chrome; do
    if command -v "$name" > /dev/null; then exit 0; fi
done

# Debian's package brings its libraries with it. Ubuntu's is only a pointer to a snap.
if [ "$(id -u)" = 0 ] && grep -qs '^ID=debian' /etc/os-release; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends \
        chromium fonts-dejavu-core > /dev/null
elif [ $# -gt 0 ]; then
    "$1" install --only-shell chromium
fi
