package script

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja/ast"
)

// nameFor returns the function that a use of a sentence prefers.
func nameFor(use int) string {
	if use <= 1 {
		return "step"
	}
	return "step" + strconv.Itoa(use)
}

// Function returns the code that a use runs, as a file of its own whose
// function is named step. The other step functions are dropped, with the
// helpers that only they use. Code that does not parse is returned as it is.
func Function(code string, use int) string {
	o := layoutOf(code)
	if o == nil {
		return code
	}
	name := nameFor(use)
	if o.find(name) == nil {
		name = "step"
	}
	var others []*statement
	for _, s := range o.statements {
		if s.isStep() && s.names[0] != name {
			others = append(others, s)
		}
	}
	if len(others) == 0 && name == "step" || o.find(name) == nil {
		return o.code
	}
	// A step function that the chosen one calls stays, as a helper.
	gone, names := o.onlyFor(others), map[string]string{name: "step"}
	for _, s := range others {
		if !slices.Contains(gone, s) {
			names[s.names[0]] = freeName(s.names[0], o.code)
		}
	}
	var edits []edit
	for _, s := range o.statements {
		if slices.Contains(gone, s) {
			edits = append(edits, o.removal(s))
		} else {
			edits = append(edits, s.renames(names)...)
		}
	}
	return orElse(apply(o.code, edits), o.code)
}

// Splice returns code with a use's function replaced by candidate's step
// function, or with that added. Helpers that only the old function used go with
// it, and the candidate's are renamed where they would collide. Code that does
// not parse, or has no step function, holds nothing to keep.
func Splice(code string, use int, candidate string) string {
	old, fresh := layoutOf(code), layoutOf(Function(candidate, 1))
	if old == nil || old.find("step") == nil {
		return candidate
	}
	if fresh == nil || fresh.find("step") == nil {
		return code
	}
	name := nameFor(use)
	replaced := old.find(name)
	var gone []*statement
	if replaced != nil {
		// Whatever else calls the old function will call the new one.
		for _, s := range old.statements {
			delete(s.uses, name)
		}
		gone = old.onlyFor([]*statement{replaced})
	}
	text := strings.TrimSpace(fresh.beside(old, gone, name))
	edits := []edit{{len(strings.TrimRight(old.code, " \t\n")), len(old.code), "\n\n" + text + "\n"}}
	if replaced != nil {
		edits = []edit{{replaced.start, replaced.end, text}}
	}
	for _, s := range gone {
		if s != replaced {
			edits = append(edits, old.removal(s))
		}
	}
	return orElse(apply(old.code, edits), code)
}

// beside returns o's code, fit to stand beside what is left of other once gone has gone.
func (o *layout) beside(other *layout, gone []*statement, name string) string {
	names := map[string]string{"step": name}
	var twins []*statement
	differ := false
	for _, s := range o.statements {
		for _, declared := range s.names {
			if theirs := other.find(declared); declared != "step" && theirs != nil && !slices.Contains(gone, theirs) {
				names[declared] = freeName(declared, o.code+other.code)
				twins = append(twins, s)
				differ = differ || o.code[s.start:s.end] != other.code[theirs.start:theirs.end]
			}
		}
	}
	var edits []edit
	if !differ { // they are the same helpers, so they are shared
		names = map[string]string{"step": name}
	}
	for _, s := range o.statements {
		if !differ && slices.Contains(twins, s) {
			edits = append(edits, o.removal(s))
		} else {
			edits = append(edits, s.renames(names)...)
		}
	}
	return apply(o.code, edits)
}

func freeName(name, code string) string {
	for n := 2; ; n++ {
		if free := name + "_" + strconv.Itoa(n); !strings.Contains(code, free) {
			return free
		}
	}
}

// orElse returns edited, unless the edits broke it.
func orElse(edited, original string) string {
	if layoutOf(edited) == nil {
		return original
	}
	return edited
}

// layout is code as its top-level statements.
type layout struct {
	code       string
	statements []*statement
}

type statement struct {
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
		s := &statement{names: targets(n), uses: map[string][]use{}}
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
