#!/usr/bin/env bash
# Usage: start.sh DIR PORT
# Serves PocketBase on 127.0.0.1:PORT, with fresh data in the empty folder DIR.
set -euo pipefail
version=0.30.0
source "$(dirname "$0")/../../install.sh"

prepare() {
	cd "$app/seed"
	GOBIN=$app/bin CGO_ENABLED=0 go install "github.com/pocketbase/pocketbase/examples/base@v$version"
	mkdir pb_migrations
	cp "$here/seed.js" pb_migrations/1900000000_seed.js
	"$app/bin/base" migrate up --dir "$app/seed/pb_data"
}

copy_seed
exec "$app/bin/base" serve --http "127.0.0.1:$port" --dir "$dir/pb_data" --publicDir "$dir/pb_public" --automigrate=false
