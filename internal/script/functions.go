package script

import (
	"slices"
	"strconv"
	"strings"
)

// nameFor returns the function that a use of a sentence prefers.
func nameFor(use int) string {
	if use <= 1 {
		return "step"
	}
	return "step" + strconv.Itoa(use)
}

// Uses returns the uses that code has a function for: 1 for step, 2 for step2.
func Uses(code string) (uses []int) {
	o := layoutOf(code)
	if o == nil {
		return nil
	}
	for _, s := range o.statements {
		for _, name := range s.names {
			if stepName.MatchString(name) {
				n, _ := strconv.Atoi(strings.TrimPrefix(name, "step")) // 0 for step itself
				uses = append(uses, max(n, 1))
			}
		}
	}
	return uses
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
	for _, s := range o.statements {
		for _, declared := range s.names {
			if declared != name && stepName.MatchString(declared) {
				names[declared] = freeName(declared, o.code)
			}
		}
	}
	return orElse(o.rewrite(gone, names), o.code)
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
	if replaced != nil && len(replaced.names) > 1 {
		// The others of its declaration stay, so the old function only gives up its name.
		old = layoutOf(apply(old.code, replaced.renames(map[string]string{name: freeName(name, old.code)})))
		if replaced = nil; old == nil {
			return code
		}
	}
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

// beside returns o's code, with its step function called name, ready to add to other once the statements in gone are removed.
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
	if differ {
		return o.rewrite(nil, names)
	}
	return o.rewrite(twins, map[string]string{"step": name}) // they are the same helpers, so they are shared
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
