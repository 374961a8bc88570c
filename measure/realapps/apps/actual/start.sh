#!/usr/bin/env bash
# Usage: start.sh DIR PORT
# Serves Actual Budget on 127.0.0.1:PORT, with fresh data in the empty folder DIR.
set -euo pipefail
version=26.9.0
source "$(dirname "$0")/../../install.sh"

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

copy_seed
ACTUAL_DATA_DIR=$dir ACTUAL_PORT=$port exec node "$server"
