#!/bin/sh
# Gradescope runs this once, as root, to build the image.
set -eu
root="${AUTOGRADER_ROOT:-/autograder}"
tools="${AUTOGRADER_TOOLS:-/opt/grader}"

# Student code runs as another user, who must be able to read the interpreters and nothing of the root folder.
umask 022
chmod go-rwx "$root" "$root"/*
if ! /usr/bin/python3 -c "import ensurepip" 2>/dev/null; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y python3 python3-venv
fi
/usr/bin/python3 -m venv "$tools/python"
"$tools/python/bin/python" -m pip install --no-cache-dir -r "$root/source/requirements.txt"

export GRADER_RUNTIMES="$tools/runtimes" OPENBLAS_NUM_THREADS=1
"$tools/python/bin/python" "$root/source" setup
