// Package e2e tests the whole library as its users meet it: through the public
// API, in a real browser, against small apps that rig_test.go serves.
//
// The tests that need a process of their own are in the folder process.
package e2e
