package llmtest

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var (
	loopbackPort = regexp.MustCompile(`((?:\b127(?:\.\d+){3}|\blocalhost|\[::1?\]|\b0\.0\.0\.0):)(\d{2,5})\b`)
	times        = []struct {
		pattern *regexp.Regexp
		mark    string
	}{
		{regexp.MustCompile(`\b\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:?\d\d)?)?`), "<time>"},
		{regexp.MustCompile(`\b(?:(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]* \d\d?,|\d\d? (?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*) \d{4}\b`), "<time>"},
		{regexp.MustCompile(`\b\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?:[ \x{202f}]?[AaPp][Mm])?\b`), "<time>"},
		{regexp.MustCompile(`\b(?:\d+h)?(?:\d+m)?\d+(?:\.\d+)? ?(?:ns|µs|ms|s)\b`), "<duration>"},
	}
)

// normaliser takes out of one exchange what differs from run to run. Ports are
// numbered by their first appearance in the prompt, so that a reply which names
// one can be given today's.
type normaliser struct {
	volatile []*regexp.Regexp
	ports    []string
}

func (n *normaliser) prompt(text string) string {
	for _, pattern := range n.volatile {
		text = pattern.ReplaceAllLiteralString(text, "<volatile>")
	}
	text = n.numberPorts(text, true)
	for _, t := range times {
		text = t.pattern.ReplaceAllLiteralString(text, t.mark)
	}
	return text
}

func (n *normaliser) numberPorts(text string, learn bool) string {
	return loopbackPort.ReplaceAllStringFunc(text, func(address string) string {
		m := loopbackPort.FindStringSubmatch(address)
		if learn && !slices.Contains(n.ports, m[2]) {
			n.ports = append(n.ports, m[2])
		}
		if i := slices.Index(n.ports, m[2]); i >= 0 {
			return m[1] + portMark(i)
		}
		return address
	})
}

func (n *normaliser) restorePorts(text string) string {
	for i, port := range n.ports {
		text = strings.ReplaceAll(text, portMark(i), port)
	}
	return text
}

func portMark(i int) string { return fmt.Sprintf("<port%d>", i+1) }
