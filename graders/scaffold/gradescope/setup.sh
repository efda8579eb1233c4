#!/usr/bin/env bash
# Gradescope runs this once, as it builds the image.
set -euo pipefail
cd "$(dirname "$0")"
# The unprivileged user who runs student code must be able to read Node and the packages.
umask 022

NODE_VERSION=22.22.3
NODE_MIRROR="${NODE_MIRROR:-https://nodejs.org/dist}"

install_node() {
  local archive
  archive="node-v$NODE_VERSION-linux-$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/').tar.gz"
  if ! command -v curl >/dev/null; then
    { apt-get update && apt-get install -y curl ca-certificates; } || dnf install -y curl
  fi
  curl -fsSL --retry 3 -O "$NODE_MIRROR/v$NODE_VERSION/$archive"
  curl -fsSL --retry 3 "$NODE_MIRROR/v$NODE_VERSION/SHASUMS256.txt" | grep " $archive\$" | sha256sum --check
  mkdir -p node
  tar -xzf "$archive" -C node --strip-components=1 --no-same-owner
  rm "$archive"
}

[ -x node/bin/node ] || install_node
export PATH="$PWD/node/bin:$PATH"
npm install --ignore-scripts --prefer-offline --no-audit --no-fund

# That user may pass through this folder, but not list it.
chmod go=x .

# Runs the reference now, so that a broken course fails the build and no student waits for this run.
node node_modules/shipshape/dist/cli/gradescope-main.js prepare "$PWD"

# The solutions and the hidden tests are for the user that runs the autograder, and no other.
find . -mindepth 1 -maxdepth 1 ! -name node ! -name node_modules ! -name .shipshape-packages -exec chmod go-rwx {} +
