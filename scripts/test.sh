#!/usr/bin/env bash
# Runs go test with the given arguments, and fails if a process outlives it.
# A browser is known by its profile, which lies in this run's own temporary folder.
set -euo pipefail
TMPDIR=$(mktemp -d /tmp/pt.XXXXXX) # short, since sockets are made in it
export TMPDIR
go test "$@"

for _ in $(seq 50); do
	left=$(pgrep -fl "$TMPDIR/") || { rm -rf "$TMPDIR"; exit; }
	sleep 0.2
done
printf 'These processes have outlived the tests:\n%s\n' "$left" >&2
exit 1
