#!/usr/bin/env bash
# Usage: start.sh DIR PORT
# Serves Syncthing's GUI on 127.0.0.1:PORT, with fresh data in the empty folder DIR.
set -euo pipefail
version=2.0.15
source "$(dirname "$0")/../../install.sh"

prepare() {
	compgen -G "$app/env/conda-meta/syncthing-$version-*.json" >/dev/null ||
		micromamba create -q -y -p "$app/env" -c conda-forge "syncthing=$version"
	cd "$app/seed"
	python3 "$here/seed.py" "$app/env/bin/syncthing"
}

copy_seed
sed -i "s/@PORT@/$port/" config/config.xml
# The folders' paths start with ~. STMONITORED leaves out the monitor process, which sends crash reports.
export HOME=$dir STMONITORED=yes
exec "$app/env/bin/syncthing" serve --home "$dir/config" --no-browser --no-upgrade --no-restart --no-port-probing
