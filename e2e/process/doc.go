// Package process tests what only a whole process can show: go test's flags,
// panics, signals, terminals, and several processes on one cache.
//
// Its tests build and run the package in the folder child, which plays a user's tests.
package process
