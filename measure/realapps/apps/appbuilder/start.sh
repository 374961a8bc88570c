#!/usr/bin/env bash
# Usage: start.sh DIR PORT
# Serves Flask-AppBuilder on 127.0.0.1:PORT, with fresh data in the empty folder DIR.
set -euo pipefail
version=5.3.1
dir=$(cd "$1" && pwd)
port=$2
here=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$here/../../../../.tools/apps/appbuilder"
app=$(cd "$here/../../../../.tools/apps/appbuilder" && pwd -P)

prepare() {
	[ -d "$app/venv" ] || python3 -m venv "$app/venv"
	"$app/venv/bin/pip" install -q --disable-pip-version-check "flask-appbuilder==$version" "sqlalchemy==2.0.*"
	cd "$app/seed"
	cp "$here/seed_app.py" office.py
	PYTHONPATH=. "$app/venv/bin/python" "$here/seed.py"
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
exec "$app/venv/bin/python" -m flask --app office run --host 127.0.0.1 --port "$port"
