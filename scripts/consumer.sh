#!/usr/bin/env bash
# Does what a user of the published module does: a separate module fetches this one's last commit through
# a git URL, runs the shop's test into an empty cache, and replays it strictly.
set -euo pipefail
repo=$(cd "$(dirname "$0")/.." && pwd)
module=github.com/prettyplay/prettyplay
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

git init -q --bare -b main "$work/prettyplay.git"
git -C "$work/prettyplay.git" fetch -q --update-shallow "$repo" HEAD:refs/heads/main
export GOPRIVATE=$module GOFLAGS=-mod=mod GIT_CONFIG_COUNT=1
export GIT_CONFIG_KEY_0="url.file://$work/prettyplay.git.insteadOf" GIT_CONFIG_VALUE_0="https://$module"

mkdir -p "$work/app/testdata"
cd "$work/app"
cp "$repo/examples/shop/shop_test.go" .
cp "$repo"/examples/shop/testdata/*.svg testdata
go mod init example.com/app
go get "$module@$(git -C "$repo" rev-parse HEAD)"
go test -c -o shop.test

./shop.test -test.v >first.log || { cat first.log; exit 1; }
PRETTYPLAY_STRICT=true PRETTYPLAY_CLEANUP=false ./shop.test -test.v >replay.log || { cat replay.log; exit 1; }
generated=$(grep -c '\[generated,' first.log)
replayed=$(grep -c '\[cache,' replay.log)
echo "A separate module generated $generated steps, and replayed $replayed in strict mode."

# rod does not build with the fetchup that go get -u takes. The manual's line must mend that.
go get github.com/ysmood/fetchup@v0.5.3
eval "$(grep '^go mod edit -replace github.com/ysmood/fetchup' "$repo/docs/ci.md")"
go vet .
