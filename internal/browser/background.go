package browser

// Long polls and streams never end. The user may list them; the others are
// learned at the first time-out, and remembered for all tests of the process.

import (
	"fmt"
	"hash/crc32"
	"regexp"
	"slices"
	"strings"
	"sync"
)

var background learned

// learned is the work that no step waits for any more, by the keys that ledgers give it.
type learned struct {
	mu     sync.Mutex
	known  []int32 // never changed in place
	warned []string
}

// maxLearned bounds what a page can make the process remember.
const maxLearned = 200

func (l *learned) keys() []int32 {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.known
}

func (l *learned) learn(key int32) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !slices.Contains(l.known, key) {
		l.known = append(slices.Clone(l.known[max(0, len(l.known)-maxLearned):]), key)
	}
}

func (l *learned) forget(key int32) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.known = slices.DeleteFunc(slices.Clone(l.known), func(k int32) bool { return k == key })
}

func (l *learned) firstWarning(name string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.warned) >= maxLearned || slices.Contains(l.warned, name) {
		return false
	}
	l.warned = append(l.warned, name)
	return true
}

var portOrQuery = regexp.MustCompile(`:\d+/|[?#].*`)

// resourceKey is the key of a script, style sheet or document, on whichever port it is served.
func resourceKey(url string) int32 {
	return int32(crc32.ChecksumIEEE([]byte(portOrQuery.ReplaceAllString(url, "/")))) //nolint:gosec // any 32 bits will do
}

// noteEndless is called with mu held.
func (s *Session) noteEndless(request string) {
	name := s.shownRequest(request)
	if background.firstWarning(name) {
		_, address, _ := strings.Cut(name, " ")
		s.warnings = append(s.warnings, fmt.Sprintf("%s was still open after a step's whole time-out, so steps no longer wait for it. "+
			"If it is a long poll or a stream, add %q to browser.background_requests. If it is only slow, raise action_timeout and expect_timeout.", name, address))
	}
}

// Warnings returns what the user should be told since it was last called.
func (s *Session) Warnings() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	warnings := s.warnings
	s.warnings = nil
	return warnings
}

func (s *Session) ledgerQuestion(h horizon) ledgerQuestion {
	q := ledgerQuestion{Horizon: h, Known: background.keys()}
	if s.backgroundRequests != nil {
		q.Background = s.backgroundRequests.String()
	}
	return q
}
