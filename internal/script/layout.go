package script

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/dop251/goja/ast"
)

// layout is code as its top-level statements.
type layout struct {
	code       string
	statements []*statement
}

type statement struct {
	node       ast.Node
	start, end int
	// names are those that it declares.
	names []string
	// uses has every place where it spells a variable's name.
	uses map[string][]use
}

type use struct {
	at int
	// shorthand marks { name }, where the name is also a key.
	shorthand bool
}

// closing is what may follow the last node of a declaration and still belong to it.
var closing = regexp.MustCompile(`^(?:\s*[),])*[ \t]*;?`)

// layoutOf returns nil for code that does not parse.
func layoutOf(code string) (o *layout) {
	defer func() {
		if recover() != nil {
			o = nil
		}
	}()
	code = clean(code)
	if len(code) > maxCode {
		return nil
	}
	tree, err := parse(code)
	if err != nil {
		return nil
	}
	o = &layout{code: code}
	base := tree.File.Base()
	for _, n := range tree.Body {
		s := &statement{node: n, names: targets(n), uses: map[string][]use{}}
		if len(s.names) > 0 {
			s.start, s.end = int(n.Idx0())-base, int(n.Idx1())-base
			s.end += len(closing.FindString(code[s.end:]))
		}
		inspect(n, func(n ast.Node) {
			id, shorthand := n, false
			if p, ok := n.(*ast.PropertyShort); ok {
				id, shorthand = &p.Name, true
			}
			if id, ok := id.(*ast.Identifier); ok && strings.HasPrefix(code[int(id.Idx)-base:], id.Name.String()) {
				s.uses[id.Name.String()] = append(s.uses[id.Name.String()], use{int(id.Idx) - base, shorthand})
			}
		})
		o.statements = append(o.statements, s)
	}
	return o
}

func (s *statement) isStep() bool { return len(s.names) == 1 && stepName.MatchString(s.names[0]) }

// find returns the declaration of name. Of two functions, the later one counts.
func (o *layout) find(name string) *statement {
	for _, s := range slices.Backward(o.statements) {
		if slices.Contains(s.names, name) {
			return s
		}
	}
	return nil
}

// reach returns the statements in from and all that they use.
func (o *layout) reach(from []*statement) map[*statement]bool {
	declared := map[string]*statement{}
	for _, s := range o.statements {
		for _, name := range s.names {
			declared[name] = s
		}
	}
	reached := map[*statement]bool{nil: true}
	for queue := slices.Clone(from); len(queue) > 0; queue = queue[1:] {
		if s := queue[0]; !reached[s] {
			reached[s] = true
			for name := range s.uses {
				queue = append(queue, declared[name])
			}
		}
	}
	return reached
}

// onlyFor returns the statements that nothing needs once steps are gone.
func (o *layout) onlyFor(steps []*statement) []*statement {
	theirs := o.reach(steps)
	needed := o.reach(slices.DeleteFunc(slices.Clone(o.statements), func(s *statement) bool {
		return slices.Contains(steps, s) || theirs[s] && !s.isStep()
	}))
	return slices.DeleteFunc(slices.Clone(o.statements), func(s *statement) bool { return needed[s] })
}

type edit struct {
	start, end int
	text       string
}

var commentAbove = regexp.MustCompile(`(?:(?:^|\n)(?://.*|/\*(?:[^*]|\*+[^*/])*\*+/))+\n$`)

// removal takes s out, with the comment above it and the blank lines below.
func (o *layout) removal(s *statement) edit {
	from := 0
	for _, before := range o.statements {
		if before.end <= s.start {
			from = max(from, before.end)
		}
	}
	start := s.start
	if comment := commentAbove.FindString(o.code[from:start]); comment != "" {
		start -= len(strings.TrimPrefix(comment, "\n"))
	}
	return edit{start, len(o.code) - len(strings.TrimLeft(o.code[s.end:], " \t\n")), ""}
}

func (s *statement) renames(names map[string]string) (edits []edit) {
	for old, name := range names {
		for _, u := range s.uses[old] {
			if u.shorthand && old != name {
				edits = append(edits, edit{u.at, u.at + len(old), old + ": " + name})
			} else {
				edits = append(edits, edit{u.at, u.at + len(old), name})
			}
		}
	}
	return edits
}

// rewrite returns the code without the statements in gone, and with new names in the rest.
func (o *layout) rewrite(gone []*statement, names map[string]string) string {
	var edits []edit
	for _, s := range o.statements {
		if slices.Contains(gone, s) {
			edits = append(edits, o.removal(s))
		} else {
			edits = append(edits, s.renames(names)...)
		}
	}
	return apply(o.code, edits)
}

func apply(code string, edits []edit) string {
	slices.SortFunc(edits, func(a, b edit) int { return cmp.Compare(a.start, b.start) })
	var b strings.Builder
	at := 0
	for _, e := range edits {
		b.WriteString(code[at:max(at, e.start)] + e.text)
		at = max(at, e.end)
	}
	return strings.TrimRight(b.String()+code[at:], " \t\n") + "\n"
}
