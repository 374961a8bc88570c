#!/usr/bin/env bash
# Usage: start.sh DIR PORT
# Serves PocketBase on 127.0.0.1:PORT, with fresh data in the empty folder DIR.
set -euo pipefail
version=0.30.0
dir=$(cd "$1" && pwd)
port=$2
here=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$here/../../../../.tools/apps/pocketbase"
app=$(cd "$here/../../../../.tools/apps/pocketbase" && pwd -P)

prepare() {
	cd "$app/seed"
	GOBIN=$app/bin CGO_ENABLED=0 go install "github.com/pocketbase/pocketbase/examples/base@v$version"
	mkdir pb_migrations
	cp "$here/seed.js" pb_migrations/1900000000_seed.js
	"$app/bin/base" migrate up --dir "$app/seed/pb_data"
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
exec "$app/bin/base" serve --http "127.0.0.1:$port" --dir "$dir/pb_data" --publicDir "$dir/pb_public" --automigrate=false
