package builtin

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/match"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
	"github.com/prettyplay/prettyplay/renderer"
)

// on writes one call on the thing that s names.
func (l *look) on(s span, v match.Verb, method string, args ...string) (answer, error) {
	h, err := l.find(s, v)
	if err != nil {
		return answer{}, err
	}
	return answer{code: append(l.reveal(h), act(h.loc, method, args...)...)}, nil
}

func (l *look) open(r reading) (answer, error) {
	url := plain("/")
	if !r.Has("home") {
		url = l.relative(textOf(r.Slot("url")))
	}
	return answer{code: act(nil, "goto", url.js())}, nil
}

// relative drops the app's own origin from a URL, since the port may differ on the next run.
func (l *look) relative(url text) text {
	scheme, rest, _ := strings.Cut(l.settings.AppURL, "://")
	host, _, _ := strings.Cut(rest, "/")
	runs := url.runs()
	path, isOwn := strings.CutPrefix(runs[0].Today, scheme+"://"+host)
	if !isOwn || runs[0].Kind == renderer.Param || path != "" && !strings.ContainsAny(path[:1], "/?#") {
		return url
	}
	if path != "" || len(runs) == 1 {
		path = "/" + strings.TrimPrefix(path, "/")
	}
	return append(plain(path), runs[1:]...)
}

func (l *look) history(r reading) (answer, error) {
	method := "reload"
	if r.Has("back") {
		method = "goBack"
	} else if r.Has("forward") {
		method = "goForward"
	}
	return answer{code: act(nil, method)}, nil
}

func (l *look) closeTab(reading) (answer, error) {
	if len(l.seen().Root().Select("dialog")) > 0 {
		return answer{}, fmt.Errorf("%w the sentence: the browser's tab, and the dialog that is open in it; click the dialog's own button", errSeveral)
	}
	return answer{code: act(nil, "close")}, nil
}

func keyJS(s span) string {
	if textOf(s).has(renderer.Param) {
		return textOf(s).js()
	}
	return op.Quote(sentence.KeyOf(s))
}

func (l *look) press(r reading) (answer, error) {
	key := r.Slot("key")
	target := r.Target()
	if target != nil && l.has(target, match.Type) {
		return l.on(target, match.Type, "press", keyJS(key))
	}
	// A key name such as "Delete" or "Home" may also be the name of a button that is still loading.
	doubtful := !r.Has("named") && sentence.MayNameControl(key)
	switch {
	case doubtful && l.namesControl(key, target):
		if target != nil { // the target is no field, so the sentence must mean a click
			return answer{}, nothingFits("%s is no field", target)
		}
		return answer{}, fmt.Errorf(`%w the sentence: the key, and the control named %s; add the word "key", or write "click"`, errSeveral, key)
	case target != nil:
		return l.on(target, match.Point, "press", keyJS(key))
	}
	return answer{code: act(nil, "keyboard.press", keyJS(key)), provisional: doubtful}, nil
}

// namesControl reports whether a key's name is also that of something to click in a place.
func (l *look) namesControl(key, place span) bool {
	return slices.ContainsFunc(l.peek(sentence.Scoped(key, place), match.Click), func(m match.Match) bool {
		return m.Closeness.Whole() || len(sentence.KeyOf(key)) > 1 // "a" is a word of many names
	})
}

func (l *look) hover(r reading) (answer, error) { return l.on(r.Target(), match.Point, "hover") }

func (l *look) focus(r reading) (answer, error) { return l.on(r.Target(), match.Point, "focus") }

func (l *look) clear(r reading) (answer, error) { return l.on(r.Target(), match.Type, "clear") }

func (l *look) fill(r reading) (answer, error) {
	value := r.Value()
	if on, ok := sentence.Switched(value); ok && l.has(r.Target(), match.Tick) {
		return l.on(r.Target(), match.Tick, map[bool]string{true: "check", false: "uncheck"}[on])
	}
	h, err := l.field(r.Target(), match.Set)
	if err != nil {
		return answer{}, err
	}
	a := answer{code: act(h.loc, "fill", textOf(value).js())}
	if strings.HasSuffix(textOf(value).String(), "%") && h.Node.Is("percent") {
		a.code = act(h.loc, "fill", "("+textOf(value).js()+").replace('%', '')")
	}
	if h.Node.Is("<select>") || l.offersChoices(h, value) {
		if a, err = l.chooseIn(h, r.Target(), []span{value}); err != nil {
			return answer{}, err
		}
	}
	if r.Has("key") {
		a.code = append(a.code, act(h.loc, "press", keyJS(r.Slot("key")))...)
	}
	return a, nil
}

// field is like find, but if it finds a group that holds exactly one field, it returns that field.
func (l *look) field(s span, v match.Verb) (thing, error) {
	h, err := l.find(s, v)
	if err != nil || !h.Node.Is("group") || len(h.Node.Select("field")) != 1 || len(h.Node.Select("radio, checkbox")) > 0 {
		return h, err
	}
	return l.findIn(h, phraseOf("the field"), match.Field)
}

// boxOf returns the words for what is ticked. A row is ticked by its box or its switch.
func (l *look) boxOf(s span) span {
	for _, kind := range []string{"the checkbox for", "the switch for"} {
		if box := phraseOf(kind, s); !l.has(s, match.Tick) && slices.ContainsFunc(l.peek(box, match.Tick), isOfItsEntry) && l.entryWords(s) != nil {
			return box
		}
	}
	return s
}

// isOfItsEntry reports whether a box stands for its row or card. One with a label of its own, somewhere in a part of the page, does not.
func isOfItsEntry(box match.Match) bool {
	const line = 70
	return box.Place != nil && (box.Place.Node.Is("row, listitem, article") || box.Place.Node.Box.Height <= line) || box.Node.Called("term").Text == "" && !box.Node.Worded()
}

func (l *look) setChecked(r reading) (answer, error) {
	target := l.boxOf(r.Target())
	method := map[bool]string{false: "check", true: "uncheck"}[r.Has("off")]
	if r.Has("dismiss") { // the page may then put the box back
		method = "click"
	}
	return l.on(target, match.Tick, method)
}

// submit clicks a form's own button. Of several forms, the one that has the focus is meant, or else the one in the main content.
func (l *look) submit(r reading) (answer, error) {
	target := r.Target()
	if target == nil {
		target = phraseOf("the form")
	}
	forms := l.rank(thing{}, target, match.Place)
	if focused := slices.DeleteFunc(slices.Clone(forms), func(m match.Match) bool {
		return m.Phrase.Name != nil || !slices.ContainsFunc(m.Node.Inside(), func(n *match.Node) bool { return n.Has("focused") })
	}); len(focused) == 1 {
		forms = focused
	} else if _, err := l.find(target, match.Place); err != nil {
		return answer{}, err
	}
	buttons := forms[0].Node.Select("submit")
	if len(buttons) == 0 || slices.ContainsFunc(buttons[1:], func(n *match.Node) bool {
		return n.Twin == "" || n.Twin != buttons[0].Twin || n.Text != buttons[0].Text
	}) {
		return answer{}, fmt.Errorf("%s has %d submit buttons; click one by its name", target, len(buttons))
	}
	return l.clickNode(buttons[0])
}

// clickNode clicks a node that the sentence implies but does not name, such as a form's submit button.
func (l *look) clickNode(n *match.Node) (answer, error) {
	t, err := l.described(n, match.Click)
	return answer{code: act(t.loc, "click")}, err
}

// described works out the words that a person would use for n, and returns n as if the sentence had used them.
func (l *look) described(n *match.Node, v match.Verb) (thing, error) {
	words := l.seen().Describe(n, v)
	if words == nil {
		return thing{}, nothingFits("nothing tells the %s that is meant from others; name it", n.Role)
	}
	return l.thingOf(l.seen().Rank(words, v, l.seen().Root())[0], v)
}

func (l *look) upload(r reading) (answer, error) {
	var files []string
	for _, file := range r.Values() {
		if len(file) > 1 {
			return answer{}, errors.New("put a file name that has spaces in quotes")
		}
		files = append(files, textOf(file).js())
	}
	target := r.Target()
	if !r.Has("target") {
		target = sentence.Scoped(sentence.Words("the field"), r.Slot("scope"))
	}
	if l.has(target, match.Upload) || !r.Has("target") {
		return l.on(target, match.Upload, "setInputFiles", listJS(files))
	}
	a, err := l.on(target, match.Click, "click")
	a.code = slices.Concat(code{"const chooser = page.waitForEvent('filechooser');"}, a.code, call("await (await chooser).setFiles", listJS(files)))
	return a, err
}
