package secret

// This file lets another process mask what a [Set] would.

import (
	"maps"
	"slices"
)

// Known is all that a [Set] hides, in the clear.
type Known struct{ Declared, Passwords, Tokens []string }

// Known returns what the set hides by now.
func (s *Set) Known() (k Known) {
	if s == nil {
		return k
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, e := range s.entries {
		if !e.encoded {
			k.Declared = append(k.Declared, e.value)
		}
	}
	f := &s.found
	k.Passwords = slices.DeleteFunc(slices.Concat(slices.Sorted(maps.Keys(f.passwords)), slices.Sorted(maps.Keys(f.withheld))), f.wasSaid)
	k.Tokens = slices.DeleteFunc(slices.Clone(f.tokens.values), f.wasSaid)
	return k
}

// Values returns the declared secrets, the passwords and the tokens together.
func (k Known) Values() []string { return slices.Concat(k.Declared, k.Passwords, k.Tokens) }

// Scrubber returns a function like [Set.Scrub] that hides everything in all.
func Scrubber(all ...Known) func(text string) string {
	sets := []*Set{new(Set)}
	for _, k := range all {
		for _, value := range k.Declared {
			sets[0].Add(Mask, value)
		}
		for _, value := range k.Passwords {
			sets[0].NotePassword(value)
		}
		for _, value := range k.Tokens {
			if len(sets[len(sets)-1].found.tokens.values) == mostTokens { // it would forget the oldest
				sets = append(sets, new(Set))
			}
			sets[len(sets)-1].addToken(value)
		}
	}
	return func(text string) string {
		for _, s := range sets {
			text = s.Scrub(text)
		}
		return text
	}
}
