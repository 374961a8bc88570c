#!/usr/bin/env bash
# Fails if the public packages break a program that was written for the released commit.
set -euo pipefail
cd "$(dirname "$0")/.."

released=4cbefdc
module=github.com/prettyplay/prettyplay
# engine, groups and steering serve the root package alone, and the examples are examples.
packages=(. cache renderer llm llm/anthropic llm/command llm/llmtest llm/openai)
# The breaks that CHANGELOG.md has an upgrade step for.
announced='^- Scenario: old is comparable, new is not$'

if ! git cat-file -e "$released^{commit}" 2>/dev/null; then
  echo "api.sh: this clone lacks the released commit $released, so the public packages were not compared" >&2
  exit 0
fi
apidiff=$PWD/.tools/apidiff
[ -x "$apidiff" ] || GOBIN=$PWD/.tools go install golang.org/x/exp/cmd/apidiff@v0.0.0-20261121134650-e1094eeca1b5
old=$(mktemp -d)
trap 'rm -rf "$old"' EXIT
git archive "$released" | tar -x -C "$old"

status=0
for package in "${packages[@]}"; do
  path=$module/$package && path=${path%/.}
  (cd "$old" && "$apidiff" -w api.data "$path")
  changes=$("$apidiff" -incompatible "$old/api.data" "$path")
  if grep -Ev -e "$announced" -e '^$' <<<"$changes"; then
    echo "api.sh: the lines above break $path" >&2
    status=1
  fi
done
exit $status
