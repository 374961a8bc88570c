// Package conformance checks that step code gets Playwright's verdict. It holds
// only tests:
//
//	go test ./measure/conformance                               # the cases under prettyplay
//	go test -tags oracle -run Playwright ./measure/conformance  # the same under Playwright
//
// The cases are in testdata/cases at the module's root. README.md
// describes their format.
package conformance
