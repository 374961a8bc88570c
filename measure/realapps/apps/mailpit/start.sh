#!/usr/bin/env bash
# start.sh DIR PORT serves Mailpit on 127.0.0.1:PORT, with fresh data in DIR.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
home=$here/../../../../.tools/apps/mailpit

[ -x "$home/bin/mailpit" ] || micromamba create -q -y -p "$home" -c conda-forge mailpit=1.30.1

cd "$1"
# SMTP cannot be switched off. On a socket in DIR, it takes no second port.
mailpit=("$home/bin/mailpit" --database mail.db --smtp unix:smtp.sock:600 --disable-version-check --smtp-disable-rdns --block-remote-css-and-fonts)

seeded=$home/seeded-$(cksum <"$here/seed.py" | cut -d' ' -f1).db
if [ ! -e "$seeded" ]; then
  # Not on PORT, where an answer would mean that the app is ready.
  "${mailpit[@]}" --listen unix:http.sock:600 &
  seeder=$!
  trap 'kill $seeder' EXIT
  python3 "$here/seed.py"
  trap - EXIT
  kill $seeder
  wait $seeder || true
  python3 -c 'import sqlite3; sqlite3.connect("mail.db").execute("vacuum into ?", ["seeded.db"])'
  cp seeded.db "$seeded.$$"
  mv "$seeded.$$" "$seeded"
  rm -f mail.db* seeded.db ./*.sock
fi

cp "$seeded" mail.db
exec "${mailpit[@]}" --listen "127.0.0.1:$2"
