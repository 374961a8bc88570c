#!/usr/bin/env bash
# Usage: start.sh DIR PORT
# Serves Optuna Dashboard on 127.0.0.1:PORT, with fresh data in the empty folder DIR.
set -euo pipefail
version=0.21.0
dir=$(cd "$1" && pwd)
port=$2
here=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$here/../../../../.tools/apps/optuna"
app=$(cd "$here/../../../../.tools/apps/optuna" && pwd -P)

prepare() {
	[ -d "$app/venv" ] || python3 -m venv "$app/venv"
	"$app/venv/bin/pip" install -q --disable-pip-version-check "optuna-dashboard==$version" optuna==5.1.0
	cd "$app/seed"
	"$app/venv/bin/python" "$here/seed.py"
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
exec "$app/venv/bin/optuna-dashboard" "sqlite:///$dir/studies.db" --host 127.0.0.1 --port "$port"
