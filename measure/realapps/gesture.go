package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"
)

const width, height = 1280, 720

// gesture is a by line.
type gesture struct {
	line, verb string
	numbers    []float64
	text       string
}

// forms has the arguments of each verb. Numbers come first.
var forms = map[string]string{
	"click": "X Y", "dblclick": "X Y", "rightclick": "X Y", "hover": "X Y", "wheel": "X Y DY", "drag": "X Y X Y",
	"choose": "X Y LABEL", "type": "TEXT", "press": "KEY", "accept": "[ANSWER]", "wait": "MS",
	"open": "/PATH", "back": "", "reload": "",
}

var ranges = map[string][2]float64{"X": {0, width - 1}, "Y": {0, height - 1}, "DY": {-1e5, 1e5}, "MS": {0, 10000}}

func parseGesture(line string) (gesture, error) {
	g := gesture{line: line}
	verb, rest, _ := strings.Cut(line, " ")
	form, known := forms[verb]
	if !known {
		return g, fmt.Errorf("%q: unknown verb %q", line, verb)
	}
	g.verb = verb
	misfit := fmt.Errorf("%q: write %s %s", line, verb, form)
	for name := range strings.FieldsSeq(form) {
		limits, numeric := ranges[name]
		if !numeric {
			if g.text, rest = strings.TrimSpace(rest), ""; g.text == "" && name[0] != '[' {
				return g, misfit
			}
			break
		}
		var word string
		word, rest, _ = strings.Cut(strings.TrimSpace(rest), " ")
		n, err := strconv.ParseFloat(word, 64)
		if err != nil || n < limits[0] || n > limits[1] {
			return g, fmt.Errorf("%w, with %s from %v to %v", misfit, name, limits[0], limits[1])
		}
		g.numbers = append(g.numbers, n)
	}
	if rest != "" || verb == "open" && g.text[0] != '/' {
		return g, misfit
	}
	if verb == "press" {
		_, err := chord(g.text)
		return g, err
	}
	return g, nil
}

func (g gesture) point(i int) proto.Point { return proto.Point{X: g.numbers[i], Y: g.numbers[i+1]} }

func (g gesture) perform(page *rod.Page, appURL string) error {
	const left = proto.InputMouseButtonLeft
	mouse := page.Mouse
	if len(g.numbers) >= 2 {
		if err := mouse.MoveTo(g.point(0)); err != nil {
			return err
		}
	}
	switch g.verb {
	case "click":
		return mouse.Click(left, 1)
	case "dblclick":
		return errors.Join(mouse.Click(left, 1), mouse.Click(left, 2))
	case "rightclick":
		return mouse.Click(proto.InputMouseButtonRight, 1)
	case "wheel":
		return mouse.Scroll(0, g.numbers[2], 1)
	case "drag":
		return errors.Join(mouse.Down(left, 1), mouse.MoveLinear(g.point(2), 20), pause(page, 200), mouse.MoveTo(g.point(2)), mouse.Up(left, 1))
	case "choose":
		return choose(page, g)
	case "type":
		return typeText(page, g.text)
	case "press":
		keys, err := chord(g.text)
		if err != nil {
			return err
		}
		return page.KeyActions().Press(keys[:len(keys)-1]...).Type(keys[len(keys)-1]).Do()
	case "accept":
		return acceptNext(page, g.text)
	case "wait":
		return pause(page, g.numbers[0])
	case "open":
		return page.Navigate(appURL + g.text)
	case "back":
		return page.NavigateBack()
	case "reload":
		return proto.PageReload{}.Call(page)
	}
	return nil // hover
}

func onKeyboard(r rune) bool { return r >= ' ' && r <= '~' }

func typeText(page *rod.Page, text string) (err error) {
	for _, r := range text {
		if onKeyboard(r) {
			err = page.Keyboard.Type(input.Key(r))
		} else {
			err = page.InsertText(string(r))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

var namedKeys = map[string]input.Key{
	"control": input.ControlLeft, "ctrl": input.ControlLeft, "shift": input.ShiftLeft, "alt": input.AltLeft, "meta": input.MetaLeft,
	"enter": input.Enter, "tab": input.Tab, "escape": input.Escape, "space": input.Space, "backspace": input.Backspace, "delete": input.Delete,
	"arrowup": input.ArrowUp, "arrowdown": input.ArrowDown, "arrowleft": input.ArrowLeft, "arrowright": input.ArrowRight,
	"home": input.Home, "end": input.End, "pageup": input.PageUp, "pagedown": input.PageDown, "f2": input.F2,
}

func chord(text string) ([]input.Key, error) {
	var keys []input.Key
	for name := range strings.SplitSeq(text, "+") {
		key, named := namedKeys[strings.ToLower(name)]
		if !named {
			if len(name) != 1 || !onKeyboard(rune(name[0])) {
				return nil, fmt.Errorf("unknown key %q", name)
			}
			key = input.Key(name[0])
		}
		keys = append(keys, key)
	}
	return keys, nil
}
