package record

// This file gives each kind of gesture its sentence.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/prettyplay/prettyplay/engine"
	"github.com/prettyplay/prettyplay/internal/browser"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/match"
	"github.com/prettyplay/prettyplay/internal/secret"
	"github.com/prettyplay/prettyplay/internal/sentence"
	"github.com/prettyplay/prettyplay/internal/suggest"
)

var errNoWords = errors.New("no sentence tells that thing from the others; give it a label, or type a sentence for it")

func (r *Recorder) follow(ctx context.Context, g browser.Gesture) error {
	if r.hands.Elsewhere(g) {
		return errors.New("that is not the tab that the test is in; go back to that one")
	}
	switch g.Kind {
	case "typing":
		r.hands.AsPerson(ctx, g, func() { r.press(ctx, g.Key) })
		return nil
	case "key":
		return r.key(ctx, g)
	case "click", "right-click":
		return r.click(ctx, g)
	case "enter":
		return r.enter(ctx, g)
	case "point":
		return r.point(ctx, g)
	case "drag":
		return r.drag(ctx, g)
	case "choose":
		return r.onField(ctx, g, match.Choose, "select "+quotedList(g.Values)+" from ")
	case "upload":
		return r.onField(ctx, g, match.Upload, "upload "+quotedList(g.Values)+" to ")
	case "open":
		r.settle(ctx)
		return r.run(ctx, Open(g.Values[0], r.trial.Settings().AppURL), false)
	}
	if r.session.Health(ctx) == nil && r.hands.HasTabs() {
		r.tell.Unproved("close the tab")
	}
	return nil
}

// Open returns the sentence that opens an address. One of the app's is given by its path.
func Open(address, appURL string) string {
	if origin := config.Origin(appURL); origin != "" && config.Origin(address) == origin {
		_, rest, _ := strings.Cut(address, "//")
		address = "/" + strings.TrimPrefix(rest[strings.IndexAny(rest+"/", "/?#"):], "/")
	}
	return "open " + strings.NewReplacer("{", "%7B", "}", "%7D", " ", "%20", `"`, "%22").Replace(address)
}

func (r *Recorder) press(ctx context.Context, key string) {
	if len(key) > 1 && len([]rune(key)) == 1 { // a character such as é, which steps cannot press as a key
		r.send(ctx, "keyboard.insertText", key)
	} else {
		r.send(ctx, "keyboard.press", key)
	}
}

func (r *Recorder) key(ctx context.Context, g browser.Gesture) error {
	switch {
	case r.list != nil && g.Key == "Escape" && r.list.offers && !r.hands.Editing():
		r.dropList(ctx)
		return nil
	case r.list != nil && r.list.opened && g.Key != "Tab" && g.Key != "Enter": // it moves through the options
		r.press(ctx, g.Key)
		return nil
	case g.Key == "Tab" || g.Key == "Shift+Tab": // the next line names its own target
		r.settle(ctx)
		r.hands.GiveBack(ctx, g)
		r.press(ctx, g.Key)
		return nil
	}
	if typed, err := r.commitEdit(ctx, map[bool]string{true: " and press Enter"}[g.Key == "Enter"]); err != nil || typed && g.Key == "Enter" {
		return err
	}
	r.dropList(ctx)
	place := ""
	if at, err := r.look(ctx, g, "target"); err == nil && g.Key != "Escape" {
		if words, err := at.describe(match.Type, func(n *match.Node) bool { return n.Is("field, slider, editable") }); err == nil {
			place = " in " + words.String()
		}
	}
	return r.run(ctx, "press "+g.Key+place, false)
}

var notInName = regexp.MustCompile(`[^a-z0-9]+`)

// commitEdit runs the sentence for what the person has typed, followed by ending, such as " and press Enter". The field first gets
// its old value back, so that the step finds the page as a replay will.
func (r *Recorder) commitEdit(ctx context.Context, ending string) (typed bool, err error) {
	edit, typed := r.hands.TakeEdit(ctx)
	if !typed {
		return false, nil
	}
	r.list = nil
	value := quoted(edit.Values[0])
	if (edit.Password || secret.SpeaksOfPassword(edit.Name)) && edit.Values[0] != "" {
		name := strings.Trim(notInName.ReplaceAllString(strings.ToLower(edit.Name), "_"), "_0123456789")
		value = "{{ secrets." + r.trial.SecretFor(edit.Values[0], cmp.Or(name[:min(len(name), 30)], "password")) + " }}"
	}
	says := func(field string) string {
		if edit.Values[0] == "" {
			return "clear " + field + ending
		} else if edit.Set {
			return "set " + field + " to " + value + ending
		}
		return r.trial.Masked("type " + value + " into " + field + ending)
	}
	r.revert(ctx, edit)
	at, err := r.look(ctx, edit, "target")
	var words sentence.Span
	if err == nil {
		words, err = at.describe(match.Set, func(n *match.Node) bool { return n.Is("field, editable, slider, group") })
	}
	if err != nil {
		r.tell.Unproved(says(quoted(edit.Name)))
		return true, nil //nolint:nilerr // it has been told
	}
	return true, r.run(ctx, says(words.String()), false)
}

func (r *Recorder) revert(ctx context.Context, edit browser.Gesture) {
	r.sendAndWait(ctx, func(do func(string, ...any)) {
		before, done := r.hands.Revert(ctx, edit)
		if done {
			return
		}
		if do("keyboard.press", "ControlOrMeta+a"); before == "" {
			do("keyboard.press", "Backspace")
		} else {
			do("keyboard.insertText", before)
		}
	})
}

// settle finishes what the person has begun: an edit, or a dropdown that they have left open.
func (r *Recorder) settle(ctx context.Context) {
	if _, err := r.commitEdit(ctx, ""); err != nil {
		r.tell.Missed(r.trial.Hide().Scrub(err.Error()))
	}
	r.dropList(ctx)
}

func (r *Recorder) onField(ctx context.Context, g browser.Gesture, verb match.Verb, start string) error {
	r.settle(ctx)
	at, err := r.look(ctx, g, "target")
	if err != nil {
		return err
	}
	words, err := at.describe(verb, func(n *match.Node) bool { return n.Is("field, file") })
	if err != nil {
		return err
	}
	return r.run(ctx, start+words.String(), false)
}

func (r *Recorder) point(ctx context.Context, g browser.Gesture) error {
	r.settle(ctx)
	at, err := r.look(ctx, g, "target")
	if err != nil {
		return err
	}
	n := cmp.Or(at.innermost(func(n *match.Node) bool { return n.Is("field") }), at.field(),
		at.innermost(func(n *match.Node) bool { return n.Text != "" || n.Control || n.Is("img") }))
	if n == nil {
		return errors.New("there is nothing to check there; point at a text or a control")
	}
	if around := at.innermost(func(a *match.Node) bool { return a.Text == n.Text && match.VerbFor(a) != "" }); around != nil && match.VerbFor(n) == "" {
		n = around
	}
	err = errNoWords
	for _, words := range suggest.Checks(at.Page, n) {
		if _, holds := at.Resolves(words, true); holds && err != nil {
			err = r.run(ctx, words.String(), true)
		}
	}
	return err
}

func (r *Recorder) drag(ctx context.Context, g browser.Gesture) error {
	r.settle(ctx)
	var ends []any
	for _, part := range []string{"target", "drop"} {
		at, err := r.look(ctx, g, part)
		if err != nil {
			return err
		}
		words, err := at.describe(match.Point, func(n *match.Node) bool { return n.Control || n.Text != "" || n.Called("heading", "label").Text != "" })
		if err != nil {
			return err
		}
		ends = append(ends, words)
	}
	return r.run(ctx, fmt.Sprintf("drag %s to %s", ends...), false)
}

// secondClick is how long a click waits to become a double one.
const secondClick = 400 * time.Millisecond

func (r *Recorder) click(ctx context.Context, g browser.Gesture) error {
	at, err := r.look(ctx, g, "target")
	if err != nil {
		return err
	}
	if done, err := r.chooseFromList(ctx, at); done {
		return err
	}
	if field := at.field(); field != nil && g.At != nil && g.Kind == "click" && r.openList(ctx, g, at, field) {
		return nil
	}
	ways := at.clicks(g.Kind)
	// Nothing is sent while a second click may come, since the page takes a click that comes during our own input for ours.
	if g.Count == 1 && g.Kind == "click" {
		if _, again := r.hands.Take(ctx, secondClick, func(next browser.Gesture) bool { return next.Kind == "click" && next.Count == 2 }); again {
			g.Kind, ways = "double-click", at.clicks("double-click")
		}
	}
	r.settle(ctx)
	// A replay's pointer is where the last step left it, and not where the person's is.
	pointer := r.hands.Pointer()
	r.send(ctx, "mouse.move", pointer.X, pointer.Y)
	if len(ways) == 0 && !at.saysAnything() {
		return nil
	}
	return r.runClick(ctx, g, ways)
}

// runClick runs the first sentence that means the thing on the page as it is now. If the thing
// shows only under the pointer, a line that hovers comes first.
func (r *Recorder) runClick(ctx context.Context, g browser.Gesture, ways []way) error {
	now, err := r.look(ctx, g, "target")
	if err != nil {
		return err
	}
	if done, err := r.runFirst(ctx, now, slices.Concat(now.clicks(g.Kind), ways)); done || len(ways) == 0 {
		return cmp.Or(err, map[bool]error{false: errNoWords}[done])
	}
	trail, err := r.look(ctx, g, "trail")
	if err != nil {
		return err
	}
	for _, hover := range trail.hovers(ways[0].node) {
		if done, err := r.hoverAndRun(ctx, g, hover, ways); done {
			return err
		}
	}
	return errNoWords
}

func (r *Recorder) hoverAndRun(ctx context.Context, g browser.Gesture, hover string, ways []way) (done bool, err error) {
	line := engine.Line{Sentence: hover}
	out := r.trial.Run(ctx, line)
	if out.Err != nil {
		return false, nil
	}
	now, err := r.look(ctx, g, "target")
	if err != nil || !slices.ContainsFunc(ways, now.means) {
		r.trial.Forget()
		return err != nil, err
	}
	r.tell.Recorded(line, out)
	return r.runFirst(ctx, now, ways)
}

func (r *Recorder) runFirst(ctx context.Context, now view, ways []way) (done bool, err error) {
	var tried []string
	for _, w := range ways {
		if slices.Contains(tried, w.sentence) || !now.means(w) {
			continue
		}
		tried = append(tried, w.sentence)
		if err = r.run(ctx, w.sentence, false); err == nil || !mayRetry(err) || len(tried) == 2 {
			break
		}
	}
	return tried != nil, err
}
