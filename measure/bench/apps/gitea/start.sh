#!/usr/bin/env bash
# Usage: start.sh DIR PORT
# Serves the evaluation's Gitea on 127.0.0.1:PORT from the empty folder DIR. The benchmark seeds it.
set -euo pipefail
root=$(cd "$(dirname "$0")/../../../.." && pwd)
bin=$root/.tools/gitea/bin
[ -x "$bin/gitea" ] || "$root/measure/eval/setup.sh"
cd "$1"
sed "s/@PORT@/$2/" "$root/measure/eval/apps/gitea.ini" >app.ini

gitea=(env -i "HOME=$PWD" USER=gitea "PATH=$bin:/usr/bin:/bin" "$bin/gitea" --work-path "$PWD" --config "$PWD/app.ini")
if [ "$(id -u)" = 0 ]; then # Gitea does not run as root
	chown -R 65534:65534 .
	gitea=(setpriv --reuid 65534 --regid 65534 --clear-groups "${gitea[@]}")
fi
"${gitea[@]}" migrate
"${gitea[@]}" admin user create --must-change-password=false --email ada@example.test --username ada --password test-password-1
exec "${gitea[@]}" web
