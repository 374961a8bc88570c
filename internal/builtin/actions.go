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
	method := map[string]string{"": "reload", "back": "goBack", "forward": "goForward", "forwards": "goForward"}
	return answer{code: act(nil, method[r.Slot("way").Words()])}, nil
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
	doubtful := !r.Has("named") && (len(sentence.KeyOf(key)) == 1 || key[0].Is("delete home end insert return"))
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

func (l *look) click(r reading) (answer, error) {
	method, args := "click", []string{}
	if r.Has("double") {
		method = "dblclick"
	} else if r.Has("right") {
		args = append(args, "{ button: 'right' }")
	}
	target := r.Target()
	if l.tolerance == partial && len(l.hits(target, clickable)) == 0 {
		if row, control := l.underPointer(target); row != nil {
			return l.follows(r)(answer{code: append(act(row, "hover"), act(row.inside(control), method, args...)...)}, nil)
		}
	}
	kind := clickable
	switch {
	case len(l.hits(target, clickable)) > 0:
	case l.tolerance >= indirect && len(l.hits(target, typable)) > 0:
		kind = typable
	case l.tolerance < partial:
	case r.Has("double") || r.Has("right"): // nothing on a page shows what takes these
		kind = anything
	case len(l.hits(target, anything)) > 0:
		return answer{}, fmt.Errorf(`%s is plain text, with no sign that it can be clicked; to click it all the same, write: click the "…" text`, target)
	}
	if h, err := l.find(target, kind); err == nil && h.of != nil && h.of.word != "" && method == "click" && len(args) == 0 {
		loc, err := l.wayInto(h.loc, target)
		return l.follows(r)(answer{code: act(loc, method)}, err)
	}
	return l.follows(r)(l.on(target, kind, method, args...))
}

// follows wraps a click in what the sentence says comes of it.
func (l *look) follows(r reading) func(answer, error) (answer, error) {
	var before, after code
	switch {
	case r.Has("popup"):
		before = code{"const opened = page.waitForEvent('popup');"}
		after = code{"const popup = await opened;", "await popup.waitForLoadState();", "await popup.bringToFront();"}
	case r.Has("download"):
		before, after = code{"const download = page.waitForEvent('download');"}, code{"await download;"}
		if r.Has("file") {
			want, isPattern := compared(r, textOf(r.Slot("file")), "^")
			matcher := map[bool]string{true: "not."}[r.Negated()] + map[bool]string{true: "toMatch", false: "toBe"}[isPattern]
			after = invocation("expect((await download).suggestedFilename())."+matcher, want.js)
		}
	case r.Has("accept") || r.Has("dismiss") || r.Has("value"):
		reply := "accept()"
		if r.Has("dismiss") {
			reply = "dismiss()"
		} else if r.Has("value") {
			reply = "accept(" + textOf(r.Value()).js() + ")"
		}
		// The step fails if the page never asks.
		before = code{"let answered = false;", "page.once('dialog', async (dialog) => {", "  await dialog." + reply + ";", "  answered = true;", "});"}
		after = code{"await expect.poll(() => answered).toBe(true);"}
	}
	return func(a answer, err error) (answer, error) {
		if err == nil {
			a.code = slices.Concat(before, a.code, after)
		}
		return a, err
	}
}

// follow reads "go to Settings" as a click on the link.
func (l *look) follow(r reading) (answer, error) {
	target := r.Target()
	if len(target) > 0 && target[len(target)-1].Is("tab window popup") && len(l.hits(target, clickable)) == 0 {
		return answer{}, errors.New("a new tab is entered in the step that opens it, as in: click Help and switch to the new tab")
	}
	if sentence.IsURL(target) {
		return answer{}, fmt.Errorf("%w: %s", errNothing, target)
	}
	// A section opens by its heading or its toggle, and not by a click anywhere in it.
	for _, p := range phrasesOf(target) {
		if p.Kind == "section" && p.Name != nil && p.Ordinal == 0 {
			r = r.With("target", sentence.Scoped(p.Name, p.Scope)).With("scope", nil)
			if a, err := l.expand(r); err == nil {
				return a, nil
			}
		}
	}
	return l.click(r)
}

// expand clicks only if that is called for: a click on what is open would close it.
func (l *look) expand(r reading) (answer, error) {
	if a, ok := l.expandNode(r.Target(), r.Has("off")); ok {
		return a, nil
	}
	h, err := l.find(l.toggleOf(r.Target()), clickable)
	if err != nil {
		return answer{}, err
	}
	if !l.is(h.loc, "@aria-expanded or ancestor-or-self::summary") {
		return answer{}, fmt.Errorf(`%s does not say whether it is expanded; write "click"`, r.Target())
	}
	wanted := "[aria-expanded=true], [open] > summary, [open] > summary *"
	if r.Has("off") {
		wanted = ":not(" + wanted + ")"
	}
	return answer{code: slices.Concat(
		chain("const toggle = ", h.loc),
		chain("const wanted = ", selector(wanted)),
		code{"await toggle.waitFor();", "if (!(await toggle.and(wanted).count())) await toggle.click();", "await expect(toggle.and(wanted)).toBeVisible();"},
	)}, nil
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

func (l *look) drag(r reading) (answer, error) {
	other, kind := sentence.Scoped(r.Slot("other"), r.Slot("scope")), anything
	if len(l.hits(other, container)) > 0 && !r.Has("above") && !r.Has("below") { // a drop belongs on the list, not on its heading
		kind = container
	}
	destination, err := l.find(other, kind)
	if err != nil {
		return answer{}, err
	}
	if r.Has("above") || r.Has("below") {
		return l.dragPast(r, destination.loc)
	}
	a, err := l.on(r.Target(), anything, "dragTo", "destination")
	a.code = append(chain("const destination = ", destination.loc), a.code...)
	return a, err
}

func (l *look) fill(r reading) (answer, error) {
	value := r.Value()
	if len(value) == 1 && value[0].Is("on off") && len(l.hits(r.Target(), checkable)) > 0 {
		return l.on(r.Target(), checkable, map[bool]string{true: "check", false: "uncheck"}[value[0].Is("on")])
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

// listJS writes one value as itself and several as an array.
func listJS(items []string) string {
	if len(items) == 1 {
		return items[0]
	}
	return "[" + strings.Join(items, ", ") + "]"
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
	a.code = slices.Concat(code{"const chooser = page.waitForEvent('filechooser');"}, a.code, invocation("await (await chooser).setFiles", listJS(files)))
	return a, err
}
