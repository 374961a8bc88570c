#!/usr/bin/env bash
# Usage: start.sh DIR PORT
# Serves Wagtail on 127.0.0.1:PORT, with fresh data in the empty folder DIR.
set -euo pipefail
version=8.1.1
source "$(dirname "$0")/../../install.sh"

prepare() {
	[ -d "$app/venv" ] || python3 -m venv "$app/venv"
	"$app/venv/bin/pip" install -q --disable-pip-version-check "wagtail==$version"
	cd "$app/seed"
	"$app/venv/bin/wagtail" start cms .
	cat >cms/settings/local.py <<-'PY'
		WAGTAIL_SITE_NAME = "Harbour Bakery"
		WAGTAIL_ENABLE_UPDATE_CHECK = False
		WAGTAIL_ENABLE_WHATS_NEW_BANNER = False
		WAGTAIL_GRAVATAR_PROVIDER_URL = None
		WAGTAILEMBEDS_FINDERS = []
		PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]  # quick logins
	PY
	cp "$here/seed_models.py" home/models.py
	cp "$here/seed_page.html" home/templates/home/article_page.html
	cp "$here/seed_page.html" home/templates/home/home_page.html
	"$app/venv/bin/python" manage.py makemigrations -v0 home
	"$app/venv/bin/python" manage.py migrate -v0
	"$app/venv/bin/python" manage.py shell -v0 -c "$(cat "$here/seed.py")"
	"$app/venv/bin/python" manage.py update_index -v0
}

copy_seed
# Links to live pages carry the site's port.
"$app/venv/bin/python" - "$port" <<'PY'
import sqlite3, sys
with sqlite3.connect("db.sqlite3") as db:
    db.execute("update wagtailcore_site set hostname = '127.0.0.1', port = ?", [sys.argv[1]])
PY
echo "WAGTAILADMIN_BASE_URL = 'http://127.0.0.1:$port'" >>cms/settings/local.py
exec "$app/venv/bin/python" manage.py runserver --noreload --skip-checks "127.0.0.1:$port"
