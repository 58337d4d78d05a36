#!/bin/sh
# Usage: system-package.sh PROGRAM DEBIAN_PACKAGE HOMEBREW_FORMULA
# Installs a program that is not on the PATH where that needs no password, and otherwise prints the command that does.
command -v "$1" >/dev/null 2>&1 && exit 0

if command -v apt-get >/dev/null 2>&1; then
    install="apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $2"
    if [ "$(id -u)" -eq 0 ]; then
        echo "Installing $2." && sh -c "$install" >/dev/null && exit 0
    elif sudo -n true 2>/dev/null; then
        echo "Installing $2." && sudo -n sh -c "$install" >/dev/null && exit 0
    fi
    echo "$2 is missing. Run: sudo apt-get install $2" >&2
elif command -v brew >/dev/null 2>&1; then
    brew install "$3" && exit 0
    echo "$3 is missing. Run: brew install $3" >&2
else
    echo "$2 is missing. Install it with your system's package manager." >&2
fi
exit 1
