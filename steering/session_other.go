//go:build !unix

package steering

// terminalSession is the same for every console, so their dialogs all take turns.
func terminalSession() int { return 0 }
