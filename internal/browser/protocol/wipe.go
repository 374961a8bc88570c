package protocol

import "context"

// Wiper is a [Context] that can be made as good as new, which is quicker than opening another.
type Wiper interface {
	// Wipe leaves one blank tab, and nothing of what pages at origin did in it.
	// The tab is then adopted anew, by the handlers in next. An error means that
	// something may be left, and that the context should be closed.
	Wipe(ctx context.Context, t Tab, origin string, next ContextOptions) error
}

// Resetter is a [Tab] that can undo [Tab.ServeBlank].
type Resetter interface {
	// Reset leaves it blank and with no history, and lets its requests through again.
	Reset(ctx context.Context) error
}
