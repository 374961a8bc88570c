// Package browser drives Chromium over the DevTools protocol.
package browser

import (
	"context"
	"fmt"
	"time"

	"github.com/go-rod/rod"

	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/secret"
)

var errNoDriver = fmt.Errorf("%w: the browser driver is not built yet", failure.ErrBrowser)

// Options say how a [Session] is opened.
type Options struct {
	Settings config.Settings
	Secrets  *secret.Set
}

// Session is one isolated browser context and its tabs.
type Session struct {
	settings config.Settings
	secrets  *secret.Set
}

func Open(context.Context, Options) (*Session, error) { return nil, errNoDriver }
func Check(config.Settings) error                     { return nil }
func Find(config.Browser) (string, error)             { return "", errNoDriver }
func Shutdown() error                                 { return nil }

func (s *Session) Driver() op.Driver { return nil }
func (s *Session) Blank(context.Context) (op.Driver, func(), error) {
	return nil, nil, errNoDriver
}
func (s *Session) URL() string                                  { return "" }
func (s *Session) Screenshot(context.Context) ([]byte, error)   { return nil, errNoDriver }
func (s *Session) Settle(context.Context, time.Duration)        {}
func (s *Session) Freeze(context.Context) error                 { return errNoDriver }
func (s *Session) Thaw()                                        {}
func (s *Session) Frozen() bool                                 { return false }
func (s *Session) Health(context.Context) error                 { return errNoDriver }
func (s *Session) Page() (*rod.Page, error)                     { return nil, errNoDriver }
func (s *Session) StorageState(context.Context) ([]byte, error) { return nil, errNoDriver }
func (s *Session) Close() error                                 { return nil }
