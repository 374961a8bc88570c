package builtin

import (
	"context"

	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/match"
	"github.com/prettyplay/prettyplay/internal/sentence"
	"github.com/prettyplay/prettyplay/renderer"
)

// Survey is one look at a page, for the packages that suggest or record sentences.
type Survey struct {
	*match.Page
	look *look
}

// NewSurvey reads the page.
func NewSurvey(ctx context.Context, page Page, s config.Settings) (*Survey, error) {
	l := newLook(ctx, page, renderer.Prepared{}, s)
	return &Survey{l.seen(), l}, l.err
}

// Resolves reports whether a sentence resolves on this page and, for a check, holds. picks are the nodes that it is about.
func (s *Survey) Resolves(words sentence.Span, assertion bool) (picks []Pick, ok bool) {
	a, ok := s.look.resolves(words, assertion)
	return a.picks, ok
}

func (l *look) resolves(words span, assertion bool) (a answer, ok bool) {
	parsed, err := sentence.ParseWords(words, assertion)
	if err == nil {
		a, _, err = l.answer(parsed, assertion, 0)
	}
	return a, err == nil && (!assertion || !a.provisional)
}
