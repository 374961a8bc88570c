package prettyplay

import (
	"context"
	"fmt"
	"log/slog"

	"github.com/prettyplay/prettyplay/internal/event"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/report"
	"github.com/prettyplay/prettyplay/internal/secret"
)

// notifier passes what happens in a scenario to its log, test output, report and hooks.
type notifier struct {
	key     string
	hide    *secret.Set
	logger  *slog.Logger
	console *console
	report  *report.Recorder
	hooks   []Hook
}

// levels holds the events that are logged above debug level.
var levels = map[EventKind]slog.Level{
	StepPassed: slog.LevelInfo, StepVerdict: slog.LevelInfo, CacheSaved: slog.LevelInfo, CacheSwept: slog.LevelInfo,
	Healed: slog.LevelWarn, CacheSkipped: slog.LevelWarn, StepFailed: slog.LevelError,
}

func (n *notifier) emit(e Event) {
	n.log(e)
	if n.console != nil {
		n.console.event(e)
	}
	if n.report != nil {
		n.report.Observe(event.Event(e))
	}
	for _, hook := range n.hooks {
		n.call(hook, e)
	}
}

func (n *notifier) call(hook Hook, e Event) {
	defer func() {
		if r := recover(); r != nil {
			n.warn(n.hide.Scrub(fmt.Sprintf("a hook panicked on %q: %v", e.Kind, r)))
		}
	}()
	hook(e)
}

func (n *notifier) log(e Event) {
	level, ok := levels[e.Kind]
	if !ok {
		level = slog.LevelDebug
	}
	if n.logger == nil || !n.logger.Enabled(context.Background(), level) {
		return
	}
	attrs := []slog.Attr{slog.String("key", e.Key)}
	for _, a := range [][2]string{
		{"person", e.Person}, {"shared", e.Shared}, {"group", e.Group}, {"sentence", e.Sentence}, {"type", e.Type}, {"from", string(e.Source)},
		{"verdict", e.Verdict}, {"text", e.Text}, {"diff", e.Diff}, {"file", e.File},
	} {
		if a[1] != "" {
			attrs = append(attrs, slog.String(a[0], a[1]))
		}
	}
	if e.Duration > 0 {
		attrs = append(attrs, slog.Duration("duration", e.Duration))
	}
	n.logger.LogAttrs(context.Background(), level, string(e.Kind), attrs...)
}

func (n *notifier) warn(text string) {
	if n.logger != nil {
		n.logger.Warn(failure.Printable(text), "key", n.key)
	}
	if n.console != nil {
		n.console.add("warning: " + text)
	}
}

// waiting tells of a slow model call while it lasts.
func (n *notifier) waiting(text string) {
	if n.logger != nil {
		n.logger.Info(failure.Printable(text), "key", n.key)
	}
	if n.console != nil {
		n.console.writeNow(text)
	}
}
