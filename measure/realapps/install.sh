# shellcheck shell=bash
# An app's start.sh DIR PORT sources this. It sets:
#   dir, port  the two arguments
#   here       the folder of start.sh
#   app        the folder under .tools/apps that keeps the app's installation and its seed
dir=$(cd "$1" && pwd)
port=$2
here=$(cd "$(dirname "$0")" && pwd)
app=$here/../../../../.tools/apps/$(basename "$here")
mkdir -p "$app"
app=$(cd "$app" && pwd -P)

# copy_seed fills $dir with fresh data and goes there. The caller's function prepare installs the app
# and writes that data to $app/seed. It runs once, and again when start.sh or a seed file changes.
copy_seed() {
	local stamp
	stamp=$(cat "$here"/start.sh "$here"/seed* | cksum)
	(
		flock 9
		[ "$(cat "$app/stamp" 2>/dev/null)" = "$stamp" ] && exit
		rm -rf "$app/stamp" "$app/seed"
		mkdir "$app/seed"
		prepare
		echo "$stamp" >"$app/stamp"
	) 9>"$app/lock"
	cp -a "$app/seed/." "$dir"
	cd "$dir"
}
