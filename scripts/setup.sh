#!/usr/bin/env bash
# Installs whichever of the named things is missing, with apt or Homebrew.
#   browser   Firefox if PRETTYPLAY_BROWSER_NAME says so, or else any browser that prettyplay can drive
#   browsers  both the headless shell and full Chromium, for the conformance runs
#   firefox   a Firefox that is new enough: the system's, or else conda-forge's, into .tools/firefox
#   display   Xvfb and xdotool, with which the tests of prettyplay record give real input
#   jinja     Jinja2, which the renderer is tested against
#   linter    golangci-lint, into .tools/linter
#   node      the npm packages of the root: linters, the type checker, Playwright and esbuild
#   libraries the npm packages of measure/: React and the component libraries
#   streamlit Streamlit, into .tools/streamlit
set -euo pipefail
cd "$(dirname "$0")/.."

have() { command -v "$1" >/dev/null; }

# install "DEBIAN PACKAGES" "HOMEBREW ARGUMENTS"
install() {
  if have apt-get; then
    local root=(env)
    [ "$(id -u)" = 0 ] || root=(sudo env)
    "${root[@]}" apt-get update -qq
    # shellcheck disable=SC2086 # a list of packages
    "${root[@]}" DEBIAN_FRONTEND=noninteractive apt-get install -y -qq $1 >/dev/null
  elif have brew; then
    # shellcheck disable=SC2086 # a list of arguments
    brew install $2
  else
    echo "Neither apt-get nor brew is here. Install the equivalent of Debian's $1, and run this again." >&2
    exit 1
  fi
}

have_browser() {
  [ -n "${PRETTYPLAY_BROWSER_PATH:-}${PRETTYPLAY_BROWSER_ENDPOINT:-}" ] && return
  for name in chromium-headless-shell chromium chromium-browser google-chrome microsoft-edge; do
    have "$name" && return
  done
  for app in Chromium "Google Chrome" "Microsoft Edge"; do
    [ -d "/Applications/$app.app" ] && return
  done
  return 1
}

least_firefox=151

# Looks at the Firefox that prettyplay would start: the first that is found.
have_firefox() {
  local name version
  for name in firefox firefox-esr {,"$HOME"}/Applications/Firefox.app/Contents/MacOS/firefox; do
    have "$name" || continue
    version=$("$name" --version 2>/dev/null)
    [[ $version =~ ([0-9]+)\. ]] && [ "${BASH_REMATCH[1]}" -ge $least_firefox ]
    return
  done
  return 1
}

need_firefox() {
  # As in the Makefile. bin/firefox is only a wrapper, and the tests that kill the browser would kill that.
  local PATH=$PWD/.tools/firefox/bin/FirefoxApp:$PATH
  # Even a package that is too old brings the libraries that any other build needs.
  have_firefox || install firefox-esr "--cask firefox"
  if ! have_firefox && have micromamba; then
    micromamba create -q -y -p "$PWD/.tools/firefox" -c conda-forge "firefox>=$least_firefox"
    hash -r
  fi
  have_firefox && return
  echo "prettyplay needs Firefox $least_firefox or later, and this system's is older." >&2
  echo "Put a newer one first on PATH (docs/firefox.md says where to get one), and run this again." >&2
  exit 1
}

# need_packages FOLDER installs what the folder's lockfile names.
need_packages() {
  have npm || install "nodejs npm" node
  [ "$1/node_modules/.package-lock.json" -nt "$1/package-lock.json" ] || (cd "$1" && npm ci --no-audit --no-fund)
}

have_jinja() {
  for python in /usr/bin/python3 python3; do
    "$python" -c 'import jinja2' 2>/dev/null && return
  done
  return 1
}

for need in "$@"; do
  case $need in
    browser)
      if [ "${PRETTYPLAY_BROWSER_NAME:-}" = firefox ]; then [ -n "${PRETTYPLAY_BROWSER_PATH:-}" ] || need_firefox; else
        have_browser || install "chromium-headless-shell chromium" "--cask google-chrome"
      fi
      ;;
    firefox) need_firefox ;;
    display) ! have apt-get || { have Xvfb && have xdotool; } || install "xvfb xdotool" "" ;;
    browsers)
      if have apt-get; then
        { have chromium-headless-shell && have chromium; } || install "chromium-headless-shell chromium" ""
      else
        have_browser || install chromium "--cask google-chrome"
      fi
      ;;
    jinja)
      if have_jinja; then :; elif have apt-get; then install python3-jinja2 ""; else
        python3 -m venv .tools/python && .tools/python/bin/pip -q install jinja2
      fi
      ;;
    linter)
      version=2.12.2
      # Building it takes minutes on a small machine, so conda-forge's build comes first.
      if [ -x .tools/linter/bin/golangci-lint ]; then :; elif have micromamba; then
        micromamba create -q -y -p "$PWD/.tools/linter" -c conda-forge "golangci-lint=$version"
      else
        GOBIN=$PWD/.tools/linter/bin go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$version"
      fi
      ;;
    node) need_packages . ;;
    libraries) need_packages measure ;;
    streamlit)
      version=1.69.0
      if ! compgen -G ".tools/streamlit/lib/*/site-packages/streamlit-$version.dist-info" >/dev/null; then
        python3 -c 'import ensurepip' 2>/dev/null || install python3-venv python
        python3 -m venv .tools/streamlit
        .tools/streamlit/bin/pip -q install "streamlit==$version"
      fi
      ;;
    *) echo "setup.sh: nothing is known as $need" >&2; exit 2 ;;
  esac
done
