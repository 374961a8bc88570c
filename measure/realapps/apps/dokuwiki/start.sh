#!/usr/bin/env bash
# Usage: start.sh DIR PORT
# Serves DokuWiki on 127.0.0.1:PORT, with fresh data in the empty folder DIR.
set -euo pipefail
version=0.0.20220731.a
source "$(dirname "$0")/../../install.sh"

prepare() {
	# Debian's package, copied out so that it reads none of the system's settings or pages.
	if [[ $(dpkg-query -W -f '${Version}' dokuwiki 2>/dev/null) != "$version"* ]]; then
		DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
			php-cli php-cgi php-xml php-mbstring "dokuwiki=$version*"
	fi
	rm -rf "$app/www"
	cp -rL /usr/share/dokuwiki "$app/www"
	# These two plugins talk to the makers' servers.
	rm -rf "$app/www/lib/plugins/extension" "$app/www/lib/plugins/popularity" "$app/www/install.php"
	echo "<?php if (!defined('DOKU_CONF')) define('DOKU_CONF', getenv('WIKI_DIR') . '/conf/');" >"$app/www/inc/preload.php"
	cd "$app/seed"
	mkdir -p conf sessions data/{attic,cache,index,locks,log,media,media_attic,media_meta,meta,pages,tmp}
	cp /etc/dokuwiki/{dokuwiki,license,mediameta,plugins,plugins.required}.php /etc/dokuwiki/manifest.json \
		/etc/dokuwiki/{acronyms,entities,interwiki,mime,scheme,smileys,wordblock}.conf conf
	HTTP_HOST=127.0.0.1 SERVER_PORT=80 WIKI_DIR=$app/seed php "$here/seed.php" "$app/www"
	HTTP_HOST=127.0.0.1 SERVER_PORT=80 WIKI_DIR=$app/seed php "$app/www/bin/indexer.php" -q
	rm -rf data/cache/*
}

copy_seed
echo "<?php \$conf['savedir'] = '$dir/data';" >conf/local.protected.php
export WIKI_DIR=$dir PHP_CLI_SERVER_WORKERS=3
# Saved settings are PHP files, so the opcode cache must notice a change at once.
exec php -d "session.save_path=$dir/sessions" -d opcache.revalidate_freq=0 -d sendmail_path=/bin/true \
	-S "127.0.0.1:$port" -t "$app/www"
