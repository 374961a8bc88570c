#!/usr/bin/env bash
# start.sh DIR PORT serves Datasette on 127.0.0.1:PORT, with fresh data in DIR.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
home=$here/../../../../.tools/apps/datasette

if [ ! -e "$home/installed" ]; then
  python3 -m venv --clear "$home"
  "$home/bin/pip" install -q datasette==0.65.7
  touch "$home/installed"
fi

cd "$1"
"$home/bin/python" -c 'import sqlite3, sys; sqlite3.connect("bookshop.db").executescript(sys.stdin.read())' <"$here/seed.sql"
exec "$home/bin/datasette" serve bookshop.db --host 127.0.0.1 --port "$2" \
  --setting default_page_size 20 --setting sql_time_limit_ms 5000 \
  --setting facet_time_limit_ms 5000 --setting facet_suggest_time_limit_ms 5000
