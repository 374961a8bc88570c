package builtin

import (
	"context"
	"encoding/json"
	"errors"
	"strconv"

	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/match"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/page"
	"github.com/prettyplay/prettyplay/internal/script"
	"github.com/prettyplay/prettyplay/internal/secret"
	"github.com/prettyplay/prettyplay/renderer"
)

// Limits on the frames that are read.
const (
	maxFrames     = 8
	maxFrameDepth = 2
)

// look is one attempt to resolve a sentence on the page. It caches the page's answers, since many readings ask the same.
type look struct {
	ctx       context.Context
	page      Page
	step      renderer.Prepared
	settings  config.Settings
	exactOnly bool // only whole names match: see [Resolution]
	twinned   bool
	hadFields bool         // the code to heal also looked into fields, and a heal must not look at less
	earlier   []Resolution // their code is on one line: see [script.OneLine]
	inRounds  bool         // the answer is one action of several
	// passedOver is a longer name that was not taken for the sentence's words: see [look.isAnother].
	passedOver string

	// These belong to the reading that is being written, and are reset for each.
	checking bool
	picks    []Pick
	cost     int
	guessed  bool
	rivals   []rival
	// topicChecks are for names that the locators do not use: the "Users" of a table that is only on the Users page.
	topicChecks code
	standIn     *rival // while set, find returns this rival in place of the best match

	model   page.Model
	ranking *match.Page
	memory  Memory
	roots   map[string]locator // the locator of each document; a frame's key is the index of its iframe in the model
	answers map[string]any
	err     error // the first fault of the browser or the context
}

func newLook(ctx context.Context, page Page, step renderer.Prepared, s config.Settings) *look {
	return &look{ctx: ctx, page: page, step: step, settings: s, roots: map[string]locator{}, answers: map[string]any{}}
}

// seen returns the page, which is read when it is first needed.
func (l *look) seen() *match.Page {
	if l.ranking == nil {
		l.readDocument(nil, 0, 0)
		l.ranking = match.New(l.model)
	}
	return l.ranking
}

// readDocument appends a document's nodes to the model. The nodes of each frame follow its iframe.
func (l *look) readDocument(root locator, depth, nesting int) {
	document := ""
	if root != nil {
		document = strconv.Itoa(len(l.model) - 1)
	}
	l.roots[document] = root
	for i, n := range inspect[page.Model](l, root, "inspectThings") {
		if i == 0 && root != nil {
			continue // the frame stands for its document
		}
		n.Document, n.Depth = document, n.Depth+depth
		l.model = append(l.model, n)
		if n.Role != "iframe" || n.States["hidden"] != "" || nesting == maxFrameDepth || len(l.roots) > maxFrames {
			continue
		}
		frame := l.firstThatFinds(root, l.handlesOf(root, false, n.Key)[0].all(), []page.Key{n.Key}, false)
		if frame == nil {
			frame = root.then(inspect[locator](l, root, "inspectLocator", n.Key)...)
		}
		l.readDocument(frame.contentFrame(), n.Depth, nesting+1)
	}
}

// ask runs o once, without waiting, and caches the result. It returns nil if o fails, and true for a check that passes.
func (l *look) ask(o op.Op) any {
	args, _ := json.Marshal(o.Args)
	key := o.String() + string(args)
	value, known := l.answers[key]
	if known || l.err != nil {
		return value
	}
	value, err := op.Do(l.ctx, l.page.Driver(), o)
	var refusal *op.Error
	switch {
	case errors.As(err, &refusal):
		value = nil
	case err != nil:
		value, l.err = nil, err
	case o.Class == op.Check:
		value = true
	}
	l.answers[key] = value
	return value
}

// inspect calls a read method, or a function of internal/browser/inpage/inspect, on loc. A failure gives the zero value.
func inspect[T any](l *look, loc locator, function string, args ...any) T {
	if loc.isRoot() {
		loc = loc.find(":root")
	}
	answer, _ := op.Decode[T](l.ask(op.Op{Method: function, Class: op.Read, Locator: loc.parts(), Args: args}))
	return answer
}

func (l *look) count(loc locator) int { return inspect[int](l, loc, "count") }

func (l *look) texts(loc locator, method string) []string { return inspect[[]string](l, loc, method) }

// run tries code that only reads, without waiting.
func (l *look) run(c code) script.Result {
	program, err := script.Compile(c.String())
	if err != nil {
		return script.Result{Err: err}
	}
	return program.Run(l.ctx, script.Env{Driver: l.page.Driver(), Settings: l.settings, Use: 1, Assertion: true, NoWait: true, Params: l.step.Params, Hide: &secret.Set{}})
}

// codeAnswer is the answer for a check that takes more than one matcher. It is provisional while it does not hold.
func (l *look) codeAnswer(c code, denies bool) answer {
	return answer{code: c, denies: denies, provisional: l.run(c).Err != nil}
}
