TAGS := oracle,child,soak
export PATH := $(CURDIR)/.tools/linter/bin:$(CURDIR)/.tools/python/bin:$(CURDIR)/.tools/firefox/bin/FirefoxApp:$(PATH)

.PHONY: demo test race test-firefox lint types cross conformance consumer bench gallery realapps verdicts trust gitea eval soak fuzz

# Generate, replay, heal, and catch a defect, with no key.
demo:
	@scripts/setup.sh browser
	go run ./examples/demo

# Browser tests wait part of the time, so even two cores take three packages at once, the longest first.
PACKAGES = $$(go list ./internal/browser ./e2e ./measure/flows ./internal/builtin ./internal/gate ./...)

# Every package. It is not -short, under which prettyplay does not sweep its cache.
test:
	@scripts/setup.sh browsers display firefox jinja
	scripts/test.sh -count=1 -p 3 -timeout 30m $(PACKAGES)

# The whole-system tests and the packages that share state between goroutines, under the race detector.
# Code that only works through pixels is left uninstrumented, since it would be too slow for a step's time-out.
PIXELS := image/... compress/... hash/... github.com/orisano/pixelmatch ./internal/baseline
race:
	@scripts/setup.sh browsers display firefox
	scripts/test.sh -count=1 -p 2 -timeout 20m -race $(foreach package,$(PIXELS),-gcflags=$(package)=-race=false) \
		./e2e/... . ./cache ./examples/shop ./internal/activity ./internal/model ./internal/secret

# The conformance cases, the flows, the shop's step files and the library's own tests, on Firefox.
test-firefox:
	@scripts/setup.sh browsers firefox node
	PRETTYPLAY_BROWSER_NAME=firefox go test -count=1 -p 1 -timeout 60m ./measure/conformance ./measure/flows ./examples/shop \
		. ./e2e/... ./engine/... ./cmd/prettyplay ./internal/acting ./internal/browser ./internal/effect ./internal/gate ./internal/report

lint:
	@scripts/setup.sh linter node
	golangci-lint run --build-tags $(TAGS) ./...
	npx eslint .
	scripts/api.sh

types:
	@scripts/setup.sh node
	go vet ./...
	npx tsc --checkJs -p .

cross:
	GOOS=darwin GOARCH=arm64 go build ./...
	GOOS=windows GOARCH=amd64 go build ./...

# The cases on both browsers and under real Playwright, roles and names against
# Chromium's own tree, and the shop's export under Playwright.
conformance:
	@scripts/setup.sh browsers node libraries
	go test -count=1 -p 1 -timeout 30m -tags oracle ./measure/conformance ./internal/browser ./cache ./cmd/prettyplay
	PRETTYPLAY_BROWSER_PATH="$$(command -v chromium)" go test -count=1 ./measure/conformance

consumer:
	@scripts/setup.sh browser
	scripts/consumer.sh

# Run it on an idle machine. ARGS passes flags. The real apps install themselves, with micromamba and pip.
bench:
	@scripts/setup.sh browsers firefox node libraries
	go run ./measure/bench $(ARGS)

# The built-in resolver on component libraries. ARGS passes flags: ARGS='-only antd -v'.
gallery:
	@scripts/setup.sh browsers display node
	go run ./measure/gallery $(ARGS)

# The built-in resolver on third-party apps. ARGS passes flags: ARGS='-only mailpit -v'.
realapps:
	@scripts/setup.sh browsers display
	go run ./measure/realapps $(ARGS)

# The defects of the shop and of a Streamlit app, under prettyplay and under Playwright. ARGS passes flags: ARGS='-app streamlit'.
verdicts:
	@scripts/setup.sh browser node streamlit
	go run ./examples/verdicts $(ARGS)

# The shop's defects under a model that cheats, and its harmless changes. make test runs a third of them.
trust:
	@scripts/setup.sh browser
	go test -count=1 -timeout 60m -v ./examples/trust -all

# A suite on Gitea: generated with no model, then replayed REPLAYS times in strict mode.
REPLAYS := 20
gitea:
	@scripts/setup.sh browser
	measure/eval/setup.sh
	export PRETTYPLAY_CACHE_ROOT="$$(mktemp -d)" && go test -count=1 -tags soak -run GiteaSuite ./measure/eval && \
		PRETTYPLAY_STRICT=true go test -count=$(REPLAYS) -timeout 30m -tags soak -run GiteaSuite ./measure/eval

# With the provider in the PRETTYPLAY_* settings. ARGS passes flags.
eval:
	@scripts/setup.sh browser
	measure/eval/setup.sh
	go run ./measure/eval $(ARGS)

soak:
	@scripts/setup.sh browser
	go test -count=1 -timeout 30m -tags soak -run Thousand -v ./e2e

# Each fuzz target for FUZZTIME. make test runs their seeds.
FUZZTIME := 20s
fuzz:
	@grep -r --include='*_test.go' --exclude-dir=node_modules -o '^func Fuzz[A-Za-z]*' . | while IFS=': ' read -r file _ name; do \
		go test -run '^$$' -fuzz "^$$name$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 0x "$$(dirname "$$file")" || exit 1; \
	done
