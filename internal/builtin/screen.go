package builtin

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/match"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

func (l *look) resize(r reading) (answer, error) {
	width, height, _ := sentence.SizeOf(r.Slot("size"))
	return answer{code: call("await page.setViewportSize", fmt.Sprintf("{ width: %d, height: %d }", width, height))}, nil
}

// checkLooks compares all of the page, since a change below the fold is a change too.
func (l *look) checkLooks(r reading) (answer, error) {
	var subject thing
	var options []string
	if target := r.Target(); len(target) == 0 {
		options = append(options, "fullPage: true")
	} else {
		var err error
		if subject, err = l.pictured(target); err != nil {
			return answer{}, err
		}
	}
	if spared := r.Slot("spared"); spared != nil {
		masks, err := l.masks(subject, spared)
		if err != nil {
			return answer{}, err
		}
		options = append(options, "mask: ["+strings.Join(masks, ", ")+"]")
	}
	var args []string
	if options != nil {
		args = append(args, "{ "+strings.Join(options, ", ")+" }")
	}
	return answer{code: expectation(subject.loc.String(), false, "toHaveScreenshot", args...)}, nil
}

// pictured returns the thing that s names. A picture of only its heading or caption would miss what changes.
func (l *look) pictured(s span) (thing, error) {
	if l.columnNamed(s) != nil {
		return thing{}, fmt.Errorf("%s is many cells, and a picture is of one thing; name its table", s)
	}
	found, err := l.find(s, match.Place)
	if errors.Is(err, errNothing) || err == nil && !found.Closeness.Whole() && l.has(s, match.Look) {
		found, err = l.find(s, match.Look)
	}
	switch {
	case err != nil || found.Phrase.Kind != "" || found.Node.Control:
		return found, err
	case found.Node.Is("heading"):
		return l.find(sentence.Scoped(phraseOf(found.Phrase.Name, "section"), found.Phrase.Scope), match.Place)
	case found.Node.Is("text, paragraph, term, rowheader, columnheader") && l.has(s, match.Read):
		return l.find(s, match.Read)
	}
	return found, nil
}

// masks returns the locators for what is left out of the picture of subject.
func (l *look) masks(subject thing, s span) (masks []string, err error) {
	things := s.Things()
	if things == nil || slices.ContainsFunc(l.peek(s, match.Look), func(m match.Match) bool { return isExact(&m) }) { // "Terms and conditions"
		things = []span{s}
	}
	for _, words := range things {
		mask, err := l.mask(subject, words)
		if err != nil {
			return nil, err
		}
		masks = append(masks, mask.String())
	}
	return masks, nil
}

var namesTime = regexp.MustCompile(`^(clock|time|date|timestamp)s?$`)

// mask returns the locator for one thing to leave out. It prefers a caption, since the text changes. A plural finds them all.
func (l *look) mask(subject thing, s span) (loc locator, err error) {
	if cells := l.columnNamed(s); cells != nil {
		return cells, nil
	}
	for _, v := range []match.Verb{match.Read, match.Place, match.Look} {
		var found thing
		if found, err = l.findIn(subject.entered(), s, v); err == nil {
			loc = found.loc
			break
		}
		one := sentence.Singular(s)
		if all := match.Leaders(l.rank(subject.entered(), one, v)); one.String() != s.String() && len(all) > 0 {
			if loc = l.allOf(subject.entered(), all, v); loc != nil {
				return loc, nil
			}
		}
		if !errors.Is(err, errNothing) {
			break
		}
	}
	times := subject.entered().loc.find("time")
	if errors.Is(err, errNothing) && namesTime.MatchString(s.WithoutArticle().Words()) && l.count(times) > 0 {
		return times, nil
	}
	return loc, err
}
