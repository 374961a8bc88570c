#!/usr/bin/env bash
# Usage: start.sh DIR PORT
# Serves Syncthing's GUI on 127.0.0.1:PORT, with fresh data in the empty folder DIR.
set -euo pipefail
version=2.0.15
dir=$(cd "$1" && pwd)
port=$2
here=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$here/../../../../.tools/apps/syncthing"
app=$(cd "$here/../../../../.tools/apps/syncthing" && pwd -P)

prepare() {
	compgen -G "$app/env/conda-meta/syncthing-$version-*.json" >/dev/null ||
		micromamba create -q -y -p "$app/env" -c conda-forge "syncthing=$version"
	cd "$app/seed"
	python3 "$here/seed.py" "$app/env/bin/syncthing"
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
sed -i "s/@PORT@/$port/" config/config.xml
# The folders' paths start with ~. STMONITORED leaves out the monitor process, which sends crash reports.
export HOME=$dir STMONITORED=yes
exec "$app/env/bin/syncthing" serve --home "$dir/config" --no-browser --no-upgrade --no-restart --no-port-probing
