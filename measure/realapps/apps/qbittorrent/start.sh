#!/usr/bin/env bash
# Usage: start.sh DIR PORT
# Serves qBittorrent's web UI on 127.0.0.1:PORT, with fresh data in the empty folder DIR.
set -euo pipefail
version=4.5.2
source "$(dirname "$0")/../../install.sh"

# Install once. The program is copied out of Debian's package, so that an upgrade of the system leaves it alone.
program=$app/qbittorrent-nox-$version
(
	flock 9
	[ -x "$program" ] && exit
	DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "qbittorrent-nox=$version*"
	cp /usr/bin/qbittorrent-nox "$program.new"
	mv "$program.new" "$program"
) 9>"$app/lock"

# The seed holds absolute paths, so it is written at each start.
cd "$dir"
python3 "$here/seed.py" "$port"
export HOME=$dir LC_ALL=C.UTF-8 TZ=UTC
exec "$program" --profile="$dir"
