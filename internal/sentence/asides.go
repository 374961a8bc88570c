package sentence

// This file finds the words of a sentence that add nothing to what is done or checked.

import "slices"

// purposes are verbs that may say why something is done: "click the header to reverse the order".
const purposes = "add apply cancel change check choose clear close collapse confirm continue create delete dismiss download edit expand filter find finish get go " +
	"hide leave list load log make move open pick refresh reload remove rename reset return reveal reverse run save search see select send show sign sort start submit switch turn view"

// withoutAsides returns s without its reason ("to see the list"), its manner ("without typing anything") and words such
// as "again". It returns nil if s has none. Such words may be part of a name, so this is a second choice.
func withoutAsides(s Span, assertion bool) Span {
	isPlain := func(t Token) bool { return t.Word != "" && t.Text.String() == t.Word }
	bare := s
	for i := 2; i < len(s)-1 && !assertion; i++ {
		isReason := s[i].is("to") && s[i+1].is(purposes) || s[i].is("without") && len(s[i+1].Word) > 4 && s[i+1].Word[len(s[i+1].Word)-3:] == "ing" || s[i].is("so") && s[i+1].is("that")
		if isReason && isPlain(s[i+1]) && !s[i:].has("and then") && !slices.ContainsFunc(s[i:], func(t Token) bool { return t.Word == "" }) {
			bare = s[:i]
			break
		}
	}
	for _, ending := range []string{"as well", "once more", "any more", "as before", "from top to bottom", "by default", "at first", "in total", "instead"} {
		if n := len(Words(ending)); len(bare) > n+1 && bare[len(bare)-n:].String() == ending {
			bare = bare[:len(bare)-n]
		}
	}
	var kept Span
	for i, t := range bare {
		isBack := t.is("back") && i > 0 && bare[i-1].is("is are") && i+1 < len(bare)
		if !isPlain(t) || !isBack && !t.is("again anymore already also now still just too currently finally whole entire") {
			kept = append(kept, t)
		}
	}
	if kept.endsWith(",") {
		kept = kept[:len(kept)-1]
	}
	if len(kept) == len(s) || len(kept) == 0 {
		return nil
	}
	return kept
}
