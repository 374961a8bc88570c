package api

import (
	"flag"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var release = flag.String("release", "", "write testdata/released.txt from the module in this `folder`")

// promised are the packages that the promise covers. engine, groups and steering
// serve the root package alone, and the examples are examples.
var promised = []string{".", "./cache", "./renderer", "./llm/..."}

func TestTheReleasedAPIStillStands(t *testing.T) {
	const file = "testdata/released.txt"
	if *release != "" {
		require.NoError(t, os.WriteFile(file, []byte(strings.Join(facts(load(t, *release)), "\n")+"\n"), 0o666))
	}
	released, err := os.ReadFile(file)
	require.NoError(t, err)
	today := facts(load(t, "../.."))
	for fact := range strings.Lines(string(released)) {
		if fact = strings.TrimSpace(fact); !slices.Contains(today, fact) {
			t.Errorf("no longer true: %s", fact)
		}
	}
}

// load returns the promised packages of the module in dir, as the compiler sees them.
func load(t *testing.T, dir string) (packages []*types.Package) {
	list := exec.Command("go", append([]string{"list", "-export", "-deps", "-f", "{{.ImportPath}}\t{{.Export}}\t{{.DepOnly}}"}, promised...)...)
	list.Dir, list.Stderr = dir, os.Stderr
	out, err := list.Output()
	require.NoError(t, err)
	exports := map[string]string{}
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	for line := range strings.Lines(string(out)) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		exports[fields[0]] = fields[1]
		if fields[2] == "false" && !strings.Contains(fields[0], "/internal/") {
			pkg, err := compiled.Import(fields[0])
			require.NoError(t, err)
			packages = append(packages, pkg)
		}
	}
	return packages
}

// facts lists what a program may rely on. A type goes by the name under which it
// is offered, so it makes no difference whether that name is an alias.
func facts(packages []*types.Package) (all []string) {
	names := offeredNames{}
	var exported []types.Object
	for _, pkg := range packages {
		for _, name := range pkg.Scope().Names() {
			if token.IsExported(name) {
				exported = append(exported, pkg.Scope().Lookup(name))
			}
		}
	}
	for _, o := range exported {
		_, isType := o.(*types.TypeName)
		if named, ok := types.Unalias(o.Type()).(*types.Named); ok && isType && !slices.Contains(packages, named.Obj().Pkg()) {
			names[named.Obj()] = o.Pkg().Name() + "." + o.Name()
		}
	}
	for _, o := range exported {
		add := func(format string, args ...any) {
			all = append(all, o.Pkg().Name()+"."+o.Name()+fmt.Sprintf(format, args...))
		}
		switch o := o.(type) {
		case *types.Const:
			add(" is the constant %s(%s)", names.spell(o.Type()), o.Val().ExactString())
		case *types.Var:
			add(" is a variable of type %s", names.spell(o.Type()))
		case *types.Func:
			add(" is a %s", names.spell(o.Type()))
		case *types.TypeName:
			names.describe(o.Type(), add)
			// An option shows where it is taken only by its unexported methods.
			for _, other := range exported {
				_, isType := other.(*types.TypeName)
				if wanted, ok := other.Type().Underlying().(*types.Interface); ok && isType && other != o && types.Implements(o.Type(), wanted) {
					add(" implements %s", names.spell(other.Type()))
				}
			}
		}
	}
	slices.Sort(all)
	return all
}

type offeredNames map[*types.TypeName]string

func (n offeredNames) describe(t types.Type, add func(format string, args ...any)) {
	switch u := t.Underlying().(type) {
	case *types.Struct:
		add(" is a struct")
		for i := range u.NumFields() {
			if f := u.Field(i); f.Exported() {
				add(".%s is a field of type %s", f.Name(), strings.TrimSpace(n.spell(f.Type())+" "+u.Tag(i)))
			}
		}
	case *types.Interface:
		add(" is an interface")
		if !slices.ContainsFunc(slices.Collect(u.Methods()), func(m *types.Func) bool { return !m.Exported() }) {
			add(" can be implemented with %d methods", u.NumMethods())
		}
	default:
		add(" is a type of %s", n.spell(u))
	}
	if types.Comparable(t) {
		add(" is comparable")
	}
	for receiver, of := range map[string]types.Type{"value": t, "pointer": types.NewPointer(t)} {
		for m := range types.NewMethodSet(of).Methods() {
			if m.Obj().Exported() {
				add(".%s is a method of the %s: %s", m.Obj().Name(), receiver, n.spell(m.Type()))
			}
		}
	}
}

// spell writes a type without the names of its parameters.
func (n offeredNames) spell(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		if name, ok := n[t.Obj()]; ok {
			return name
		}
	case *types.Pointer:
		return "*" + n.spell(t.Elem())
	case *types.Slice:
		return "[]" + n.spell(t.Elem())
	case *types.Map:
		return "map[" + n.spell(t.Key()) + "]" + n.spell(t.Elem())
	case *types.Tuple:
		var parts []string
		for v := range t.Variables() {
			parts = append(parts, n.spell(v.Type()))
		}
		return "(" + strings.Join(parts, ", ")
	case *types.Signature:
		params := n.spell(t.Params())
		if t.Variadic() {
			params += "..."
		}
		return strings.TrimSuffix("func"+params+") "+n.spell(t.Results())+")", " ()")
	}
	return types.TypeString(types.Unalias(t), (*types.Package).Name)
}

type oneImport struct{ *types.Package }

func (i oneImport) Import(string) (*types.Package, error) { return i.Package, nil }

func TestWhatCountsAsABreak(t *testing.T) {
	check := func(path, source string, imported *types.Package) *types.Package {
		files := token.NewFileSet()
		file, err := parser.ParseFile(files, "", source, 0)
		require.NoError(t, err)
		pkg, err := (&types.Config{Importer: oneImport{imported}}).Check(path, files, []*ast.File{file}, nil)
		require.NoError(t, err)
		return pkg
	}
	inner := check("inner", "package inner; type Event struct{ Key string }", nil)
	const old = `package p; import "inner"; type Event = inner.Event; func On(e *Event, more ...int) {}
		type Asker interface{ Ask() }; type Option interface{ apply() }; type Tries int; func (Tries) apply() {}; const Most Tries = 3`
	const alias = `import "inner"; type Event = inner.Event`
	for _, c := range []struct {
		from, to string
		breaks   bool
	}{
		{alias, "type Event struct{ Key, Person string }", false},
		{"e *Event", "event *Event", false},
		{"apply() }", "apply() }; func New() {}", false},
		{alias, "type Event struct{ Name string }", true},
		{alias, "type Event struct{ Key string; Tags []string }", true},
		{"...int", "[]int", true},
		{"Ask()", "Ask(); Close()", true},
		{"func (Tries) apply() {};", "", true},
		{"= 3", "= 4", true},
	} {
		now := facts([]*types.Package{check("p", strings.Replace(old, c.from, c.to, 1), inner)})
		lost := slices.DeleteFunc(facts([]*types.Package{check("p", old, inner)}), func(fact string) bool { return slices.Contains(now, fact) })
		assert.Equal(t, c.breaks, len(lost) > 0, "%s to %s loses %q", c.from, c.to, lost)
	}
}
