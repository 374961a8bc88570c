package browser

import (
	"fmt"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/go-rod/rod/lib/input"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
)

// key is one meaning of a key on a US keyboard.
type key struct {
	name, code       string
	number, location int
	shifted          string // its name while Shift is held, if that differs
}

// text is what the key types.
func (k key) text() string {
	if k.name == "Enter" {
		return "\r"
	}
	if utf8.RuneCountInString(k.name) == 1 {
		return k.name
	}
	return ""
}

const numpad = protocol.Numpad

var modifierMasks = map[string]protocol.Modifiers{"Alt": protocol.Alt, "Control": protocol.Control, "Meta": protocol.Meta, "Shift": protocol.Shift}

// keys finds a key by its name or its code, as KeyboardEvent spells them.
var keys = sync.OnceValue(func() map[string]key {
	all := map[string]key{}
	add := func(k key) {
		all[k.code] = k
		if _, taken := all[k.name]; !taken {
			all[k.name] = k
		}
	}
	for c := ' '; c <= '~'; c++ {
		if upper, has := input.Key(c).Shift(); has || c == ' ' {
			info := input.Key(c).Info()
			k := key{name: info.Key, code: info.Code, number: info.KeyCode}
			if has {
				k.shifted = upper.Info().Key
				all[k.shifted] = key{name: k.shifted, code: k.code, number: k.number}
			}
			add(k)
		}
	}
	for name, number := range map[string]int{
		"Backspace": 8, "Tab": 9, "Enter": 13, "Pause": 19, "CapsLock": 20, "Escape": 27, "PageUp": 33, "PageDown": 34,
		"End": 35, "Home": 36, "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40, "PrintScreen": 44,
		"Insert": 45, "Delete": 46, "ContextMenu": 93, "NumLock": 144, "ScrollLock": 145, "AltGraph": 225,
		"AudioVolumeMute": 173, "AudioVolumeDown": 174, "AudioVolumeUp": 175,
		"MediaTrackNext": 176, "MediaTrackPrevious": 177, "MediaPlayPause": 179,
	} {
		add(key{name: name, code: name, number: number})
	}
	for n := 1; n <= 12; n++ {
		add(key{name: fmt.Sprint("F", n), code: fmt.Sprint("F", n), number: 111 + n})
	}
	for name, number := range map[string]int{"Shift": 16, "Control": 17, "Alt": 18, "Meta": 91} {
		add(key{name: name, code: name + "Left", number: number, location: 1})
		add(key{name: name, code: name + "Right", number: number, location: 2})
	}
	// As in Playwright, Num Lock is off: Shift gives the digits.
	for digit, name := range strings.Fields("Insert End ArrowDown PageDown ArrowLeft Clear ArrowRight Home ArrowUp PageUp") {
		all[fmt.Sprint("Numpad", digit)] = key{name, fmt.Sprint("Numpad", digit), max(all[name].number, 12), numpad, fmt.Sprint(digit)}
	}
	for _, k := range []key{
		{"*", "NumpadMultiply", 106, numpad, ""}, {"+", "NumpadAdd", 107, numpad, ""}, {"-", "NumpadSubtract", 109, numpad, ""},
		{"/", "NumpadDivide", 111, numpad, ""}, {"Delete", "NumpadDecimal", 46, numpad, "."}, {"Enter", "NumpadEnter", 13, numpad, ""},
	} {
		add(k)
	}
	all["\n"], all["\r"] = all["Enter"], all["Enter"]
	return all
})

// splitChord splits "Shift+Tab" into its keys. A plus sign with no key before it is a key itself.
func splitChord(chord string) []string {
	names := []string{""}
	for _, c := range chord {
		if last := &names[len(names)-1]; c == '+' && *last != "" {
			names = append(names, "")
		} else {
			*last += string(c)
		}
	}
	return names
}
