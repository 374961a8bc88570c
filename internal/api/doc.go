// Package api holds the test that the public packages still offer all that the
// released version did. make lint runs it.
//
// testdata/released.txt has one fact of that version on each line, so the test
// needs no git history. At a release, write the file anew:
//
//	go test ./internal/api -release ../..
package api
