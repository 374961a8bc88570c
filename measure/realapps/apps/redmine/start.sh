#!/usr/bin/env bash
# Usage: start.sh DIR PORT
# Serves Redmine on 127.0.0.1:PORT, with fresh data in the empty folder DIR.
set -euo pipefail
version=5.0.4
source "$(dirname "$0")/../../install.sh"

export RAILS_ENV=production

prepare() {
	if [[ $(dpkg-query -W -f '${Version}' redmine 2>/dev/null) != "$version"* ]]; then
		DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
			ruby-webrick "redmine=$version*" "redmine-sqlite=$version*"
	fi
	# Debian's package, copied out so that it uses none of the system's settings or data.
	rm -rf "$app/www"
	mkdir "$app/www"
	cp -rL /usr/share/redmine/{Gemfile,Gemfile.lock,Rakefile,app,config,config.ru,db,lib,public} "$app/www"
	rm "$app/www/config/database.yml"
	echo 'def Redmine.root = Pathname.new(ENV.fetch("REDMINE_DIR"))' >>"$app/www/lib/redmine/multi_tenancy.rb"
	cd "$app/seed"
	mkdir config files log public tmp
	echo 'not-a-secret-only-for-tests' >config/secret_key.txt
	cat >config/database.yml <<-'YAML'
		production:
		  adapter: sqlite3
		  database: <%= ENV["REDMINE_DIR"] %>/redmine.db
		  timeout: 5000
		  pool: 16
	YAML
	cd "$app/www"
	export REDMINE_DIR=$app/seed
	SCHEMA=/dev/null bundle exec rake -q db:migrate >/dev/null
	ruby -r ./config/environment "$here/seed.rb"
	rm -rf "$app"/seed/{log,tmp}/*
}

copy_seed
export REDMINE_DIR=$dir
cd "$app/www"
exec ruby "$here/serve.rb" "$port"
