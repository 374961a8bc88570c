#!/usr/bin/env bash
# Installs the two apps of the evaluation into .tools/. Needs micromamba and npm.
set -euo pipefail
cd "$(dirname "$0")/../.."
mkdir -p .tools/node-red

[ -x .tools/gitea/bin/gitea ] ||
  micromamba create -y -p "$PWD/.tools/gitea" -c conda-forge gitea=1.25.5
[ -f .tools/node-red/node_modules/node-red/red.js ] ||
  npm install --prefix .tools/node-red --no-audit --no-fund node-red@4.1.18
