#!/usr/bin/env bash
# Usage: start.sh DIR PORT
# Serves JupyterLab on 127.0.0.1:PORT, with fresh data in the empty folder DIR.
set -euo pipefail
version=4.7.0
source "$(dirname "$0")/../../install.sh"

prepare() {
	[ -d "$app/venv" ] || python3 -m venv "$app/venv"
	"$app/venv/bin/pip" install -q --disable-pip-version-check "jupyterlab==$version"
	cd "$app/seed"
	"$app/venv/bin/python" "$here/seed.py"
}

copy_seed
export HOME=$dir/home JUPYTER_CONFIG_DIR=$dir/config JUPYTER_DATA_DIR=$dir/data JUPYTER_RUNTIME_DIR=$dir/runtime
export IPYTHONDIR=$dir/ipython PATH=$app/venv/bin:$PATH
# Kernels have their own process groups, and end when they see that the server is gone.
exec jupyter-lab --no-browser --allow-root --ip=127.0.0.1 --port="$port" \
	--ServerApp.port_retries=0 --ServerApp.root_dir="$dir/files" \
	--IdentityProvider.token=test-password-1 \
	--ServerApp.terminals_enabled=False --FileContentsManager.delete_to_trash=False \
	--LabApp.news_url=None --LabApp.extension_manager=readonly \
	--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate
