#!/usr/bin/env bash
# Usage: start.sh DIR PORT
# Serves TiddlyWiki on 127.0.0.1:PORT, with fresh data in the empty folder DIR.
set -euo pipefail
version=5.4.1
source "$(dirname "$0")/../../install.sh"

tiddlywiki=$app/node_modules/.bin/tiddlywiki

prepare() {
	npm install --silent --no-audit --no-fund --ignore-scripts --save-exact --prefix "$app" "tiddlywiki@$version"
	cd "$app/seed"
	"$tiddlywiki" wiki --init server >/dev/null
	node "$here/seed.cjs"
}

copy_seed
exec "$tiddlywiki" wiki --listen host=127.0.0.1 "port=$port" anon-username=Ada
