package py

import "slices"

// Args are the arguments of a call. The last len(Names) values have names.
type Args struct {
	Values []Value
	Names  []string
}

type required struct{}

// Required stands in place of a default for a parameter that has none.
var Required Value = required{}

// Positional returns the arguments without names.
func (a Args) Positional() []Value { return a.Values[:len(a.Values)-len(a.Names)] }

// Named returns the arguments with names.
func (a Args) Named() *Dict {
	d := &Dict{}
	for i, name := range a.Names {
		d.Set(name, a.Values[len(a.Positional())+i])
	}
	return d
}

// All returns the arguments of a function that takes any number, unnamed.
func (a Args) All() []Value {
	if len(a.Names) > 0 {
		Refuse("it takes no argument named %q", a.Names[0])
	}
	return a.Values
}

// Take matches unnamed arguments to parameters, given by their defaults.
func (a Args) Take(defaults ...Value) []Value {
	values := fill(a.All(), defaults)
	if i := slices.Index(values, Required); i >= 0 {
		Refuse("argument %d is missing", i+1)
	}
	return values
}

// Bind matches arguments to parameters, given as name, default, name, default.
func (a Args) Bind(params ...Value) []Value {
	var names, defaults []Value
	for i := 0; i < len(params); i += 2 {
		names, defaults = append(names, params[i]), append(defaults, params[i+1])
	}
	given := len(a.Positional())
	values := fill(a.Positional(), defaults)
	for i, name := range a.Names {
		at := slices.Index(names, Value(name))
		if at < 0 {
			Refuse("it takes no argument named %q", name)
		}
		if at < given {
			Refuse("the argument %q is given twice", name)
		}
		values[at] = a.Values[given+i]
	}
	if i := slices.Index(values, Required); i >= 0 {
		Refuse("the argument %q is missing", names[i])
	}
	return values
}

func fill(given, defaults []Value) []Value {
	if len(given) > len(defaults) {
		Refuse("too many arguments: it takes %d at most", len(defaults))
	}
	return slices.Concat(given, defaults[len(given):])
}
