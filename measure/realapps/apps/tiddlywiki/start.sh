#!/usr/bin/env bash
# Usage: start.sh DIR PORT
# Serves TiddlyWiki on 127.0.0.1:PORT, with fresh data in the empty folder DIR.
set -euo pipefail
version=5.4.1
dir=$(cd "$1" && pwd)
port=$2
here=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$here/../../../../.tools/apps/tiddlywiki"
app=$(cd "$here/../../../../.tools/apps/tiddlywiki" && pwd -P)

tiddlywiki=$app/node_modules/.bin/tiddlywiki

prepare() {
	npm install --silent --no-audit --no-fund --ignore-scripts --save-exact --prefix "$app" "tiddlywiki@$version"
	cd "$app/seed"
	"$tiddlywiki" wiki --init server >/dev/null
	node "$here/seed.cjs"
}

# Install and seed once, and again when a file of this folder changes.
stamp=$(cat "$here"/start.sh "$here"/seed* | cksum)
(
	flock 9
	[ "$(cat "$app/stamp" 2>/dev/null)" = "$stamp" ] && exit
	rm -rf "$app/stamp" "$app/seed"
	mkdir "$app/seed"
	prepare
	echo "$stamp" >"$app/stamp"
) 9>"$app/lock"

cp -a "$app/seed/." "$dir"
cd "$dir"
exec "$tiddlywiki" wiki --listen host=127.0.0.1 "port=$port" anon-username=Ada
