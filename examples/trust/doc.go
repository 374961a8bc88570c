// Package trust measures healing on the example shop: how many of its harmless
// changes the committed step files outlive, and whether a model that lies can
// turn any of its defects green. docs/internals/healing.md has the figures, which
//
//	go test -v ./examples/trust
//
// prints.
package trust
