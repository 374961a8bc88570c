package builtin

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
	"github.com/prettyplay/prettyplay/renderer"
)

// on writes one call on the thing of kind k that s names.
func (l *look) on(s span, k *noun, method string, args ...string) (answer, error) {
	h, err := l.find(s, k)
	if err != nil {
		return answer{}, err
	}
	return answer{code: act(h.loc, method, args...)}, nil
}

func (l *look) open(r reading) (answer, error) {
	url := plain("/")
	if !r.Has("home") {
		url = l.relative(textOf(r.Slot("url")))
	}
	return answer{code: act(nil, "goto", url.js())}, nil
}

// relative drops the app's own origin, whose port is another on the next run.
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
	if l.count(anyRole("dialog").visible()) > 0 {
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
	if target != nil && len(l.hits(target, typable)) > 0 {
		return l.on(target, typable, "press", keyJS(key))
	}
	// These are also the names of buttons, which may be about to appear.
	doubtful := !r.Has("named") && sentence.MayNameControl(key)
	switch {
	case doubtful && l.namesControl(key, target):
		if target != nil { // a place takes no keys, so this is a click
			return answer{}, fmt.Errorf("%w: a field in %s", errNothing, target)
		}
		return answer{}, fmt.Errorf(`%w the sentence: the key, and the control named %s; add the word "key", or write "click"`, errSeveral, key)
	case target != nil:
		return l.on(target, anything, "press", keyJS(key))
	}
	return answer{code: act(nil, "keyboard.press", keyJS(key)), provisional: doubtful}, nil
}

// namesControl reports whether a key's name is also that of something to click in a place.
func (l *look) namesControl(key, place span) bool {
	tolerance := partial
	if len(sentence.KeyOf(key)) == 1 { // "a" is a word of many names
		tolerance = loose
	}
	defer l.tolerate(tolerance)()
	return len(l.hits(sentence.Scoped(key, place), clickable)) > 0
}

func (l *look) hover(r reading) (answer, error) { return l.on(r.Target(), anything, "hover") }

func (l *look) focus(r reading) (answer, error) { return l.on(r.Target(), anything, "focus") }

func (l *look) clear(r reading) (answer, error) {
	h, err := l.widget(r.Target(), typable)
	if err != nil {
		return answer{}, err
	}
	return answer{code: act(h.loc, "clear")}, nil
}

func (l *look) fill(r reading) (answer, error) {
	value := r.Value()
	if on, ok := sentence.Switched(value); ok && len(l.hits(r.Target(), checkable)) > 0 {
		return l.on(r.Target(), checkable, map[bool]string{true: "check", false: "uncheck"}[on])
	}
	h, err := l.widget(r.Target(), typable, selectable, opener)
	if err != nil {
		return answer{}, err
	}
	a := answer{code: act(h.loc, "fill", textOf(value).js())}
	if strings.HasSuffix(textOf(value).String(), "%") && l.is(h.loc, "@type = 'range' and @max = 100 or @role = 'slider' and @aria-valuemax = 100") {
		a.code = act(h.loc, "fill", "("+textOf(value).js()+").replace('%', '')")
	}
	if l.is(h.loc, "self::select") || l.offersChoices(h.loc, value) {
		if a, err = l.chooseIn(h.loc, r.Target(), []span{value}); err != nil {
			return answer{}, err
		}
	}
	if r.Has("key") {
		a.code = append(a.code, act(h.loc, "press", keyJS(r.Slot("key")))...)
	}
	return a, nil
}

func (l *look) setChecked(r reading) (answer, error) {
	method := "check"
	if r.Has("off") {
		method = "uncheck"
	}
	a, err := l.on(r.Target(), checkable, method)
	if errors.Is(err, errNothing) {
		if h, missing := l.find(r.Target(), button); missing == nil && l.is(h.loc, "@aria-pressed") {
			return answer{code: act(h.loc, method)}, nil
		}
	}
	return a, err
}

func (l *look) submit(r reading) (answer, error) {
	h, err := l.find(r.Target(), container)
	if err != nil {
		return answer{}, err
	}
	submit := h.loc.find("button:not([type]), [type=submit]").visible()
	if n := l.count(submit); n != 1 {
		return answer{}, fmt.Errorf("%s has %d submit buttons; click one by its name", r.Target(), n)
	}
	return answer{code: act(submit, "click")}, nil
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
	if len(l.hits(target, fileInput)) > 0 || !r.Has("target") || l.tolerance < indirect {
		return l.on(target, fileInput, "setInputFiles", listJS(files))
	}
	a, err := l.on(target, clickable, "click")
	a.code = slices.Concat(code{"const chooser = page.waitForEvent('filechooser');"}, a.code, call("await (await chooser).setFiles", listJS(files)))
	return a, err
}
