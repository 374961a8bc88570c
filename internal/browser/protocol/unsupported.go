package protocol

import (
	"errors"
	"fmt"

	"github.com/prettyplay/prettyplay/internal/failure"
)

// Unsupported is the error for what a browser cannot do. It is [errors.ErrUnsupported] and failure.ErrConfig.
func Unsupported(what string) error { return unsupported(what) }

type unsupported string

func (u unsupported) Error() string {
	return fmt.Sprintf("%s: %s is not supported in this browser: see docs/firefox.md, or change browser.name", failure.ErrConfig, string(u))
}

func (unsupported) Unwrap() []error { return []error{errors.ErrUnsupported, failure.ErrConfig} }

// PartialInterceptor is a [Context] whose interception some requests get past.
type PartialInterceptor interface {
	// Missed returns an [Unsupported] error once that may have happened.
	Missed() error
}
