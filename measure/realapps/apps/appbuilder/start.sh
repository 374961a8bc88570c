#!/usr/bin/env bash
# Usage: start.sh DIR PORT
# Serves Flask-AppBuilder on 127.0.0.1:PORT, with fresh data in the empty folder DIR.
set -euo pipefail
version=5.3.1
source "$(dirname "$0")/../../install.sh"

prepare() {
	[ -d "$app/venv" ] || python3 -m venv "$app/venv"
	"$app/venv/bin/pip" install -q --disable-pip-version-check "flask-appbuilder==$version" "sqlalchemy==2.0.*"
	cd "$app/seed"
	cp "$here/seed_app.py" office.py
	PYTHONPATH=. "$app/venv/bin/python" "$here/seed.py"
}

copy_seed
exec "$app/venv/bin/python" -m flask --app office run --host 127.0.0.1 --port "$port"
