#!/usr/bin/env bash
# Usage: start.sh DIR PORT
# Serves Adminer on 127.0.0.1:PORT, with fresh data in the empty folder DIR.
set -euo pipefail
version=4.8.1
source "$(dirname "$0")/../../install.sh"

prepare() {
	if [[ $(dpkg-query -W -f '${Version}' adminer 2>/dev/null) != "$version"* ]] || ! php -r 'exit(class_exists("SQLite3") ? 0 : 1);'; then
		DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends php-cli php-sqlite3 "adminer=$version*"
	fi
	cp /usr/share/adminer/adminer.php /usr/share/adminer/plugins/{plugin,login-password-less,version-noverify}.php "$app"
	cd "$app/seed"
	mkdir tmp www
	php -r 'exit((new SQLite3("www/library.db"))->exec(file_get_contents($argv[1])) ? 0 : 1);' "$here/seed.sql"
}

copy_seed
cp "$here/index.php" www
export ADMINER_DIR=$app PHP_CLI_SERVER_WORKERS=3
exec php -d "session.save_path=$dir/tmp" -d "sys_temp_dir=$dir/tmp" -d "open_basedir=$dir:$app" \
	-S "127.0.0.1:$port" -t "$dir/www"
