#!/usr/bin/env bash
# Usage: start.sh DIR PORT
# Serves orders.py on 127.0.0.1:PORT, from the empty folder DIR.
set -euo pipefail
version=4.2.0
here=$(cd "$(dirname "$0")" && pwd)
venv=$here/../../../../.tools/apps/nicegui
if ! compgen -G "$venv/lib/*/site-packages/nicegui-$version.dist-info" >/dev/null; then
	python3 -m venv "$venv"
	"$venv/bin/pip" install -q --disable-pip-version-check "nicegui==$version"
fi
cd "$1"
exec "$venv/bin/python" "$here/orders.py" "$2"
