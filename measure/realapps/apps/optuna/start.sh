#!/usr/bin/env bash
# Usage: start.sh DIR PORT
# Serves Optuna Dashboard on 127.0.0.1:PORT, with fresh data in the empty folder DIR.
set -euo pipefail
version=0.21.0
source "$(dirname "$0")/../../install.sh"

prepare() {
	[ -d "$app/venv" ] || python3 -m venv "$app/venv"
	"$app/venv/bin/pip" install -q --disable-pip-version-check "optuna-dashboard==$version" optuna==5.1.0
	cd "$app/seed"
	"$app/venv/bin/python" "$here/seed.py"
}

copy_seed
exec "$app/venv/bin/optuna-dashboard" "sqlite:///$dir/studies.db" --host 127.0.0.1 --port "$port"
