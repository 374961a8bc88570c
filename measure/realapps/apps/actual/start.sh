#!/usr/bin/env bash
# Usage: start.sh DIR PORT
# Serves Actual Budget on 127.0.0.1:PORT, with fresh data in the empty folder DIR.
set -euo pipefail
version=26.9.0
dir=$(cd "$1" && pwd)
port=$2
here=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$here/../../../../.tools/apps/actual"
app=$(cd "$here/../../../../.tools/apps/actual" && pwd -P)

export PATH=$app/node/bin:$PATH ACTUAL_HOSTNAME=127.0.0.1 NODE_ENV=production
server=$app/node_modules/@actual-app/sync-server/build/app.js

prepare() {
	[ -x "$app/node/bin/node" ] || micromamba create -q -y -p "$app/node" -c conda-forge nodejs=22.22.3
	cd "$app"
	# From version 13, better-sqlite3 comes with its binaries, so nothing is compiled.
	cat >package.json <<-JSON
		{
		  "dependencies": {"@actual-app/sync-server": "$version", "@actual-app/api": "$version"},
		  "overrides": {"better-sqlite3": "13.2.0"}
		}
	JSON
	npm install --silent --no-audit --no-fund --ignore-scripts
	# The update check is a setting of each browser, so its default is what has to change.
	sed -i 's/notifyWhenUpdateIsAvailable===void 0||/notifyWhenUpdateIsAvailable!==void 0\&\&/' node_modules/@actual-app/web/build/kcab/*.js
	grep -q ':notifyWhenUpdateIsAvailable!==void 0&&' node_modules/@actual-app/web/build/kcab/*.js
	cd seed
	# Not on PORT, where an answer would mean that the app is ready.
	spare=$(node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => { console.log(String(s.address().port)); s.close() })')
	ACTUAL_DATA_DIR=$app/seed ACTUAL_PORT=$spare node "$server" 9>&- &
	seeder=$!
	trap 'kill $seeder' EXIT
	NODE_PATH=$app/node_modules node "$here/seed.cjs" "http://127.0.0.1:$spare"
	trap - EXIT
	kill $seeder
	wait $seeder || true
	rm -rf client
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
ACTUAL_DATA_DIR=$dir ACTUAL_PORT=$port exec node "$server"
