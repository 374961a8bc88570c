package record

// This file runs the sentence for a gesture, and adds an ending such as " and accept the dialog" if the gesture needs one.

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/engine"
	"github.com/prettyplay/prettyplay/internal/browser"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

const (
	accepting  = " and accept the dialog"
	dismissing = " and dismiss the dialog"
	switching  = " and switch to the new tab"
)

// run runs a sentence. If that opens a dialog, the person is asked to answer it, and if it opens a tab, the test switches to that.
// Both need a longer sentence, so the first run is forgotten and the longer one is run.
func (r *Recorder) run(ctx context.Context, text string, assertion bool) error {
	line := engine.Line{Sentence: text, Assertion: assertion}
	r.tellOfQuestion()
	putBack := r.hands.NoteChoices(ctx)
	out := r.trial.Run(ctx, line)
	ending, err := r.ending(ctx, line)
	if (ending != "" || err != nil) && out.Err == nil {
		r.trial.Forget()
	}
	if ending != "" || err != nil {
		putBack() // or else a box that is checked by now would not ask again
	}
	if err != nil {
		return err
	}
	if ending != "" {
		line.Sentence += ending
		out = r.trial.Run(ctx, line)
	}
	if out.Err == nil {
		r.tell.Recorded(line, out)
		return nil
	}
	if ending == dismissing { // the page has done nothing, so another sentence may be tried
		putBack()
		out.HalfDone = false
	}
	return failed{line.Sentence, out}
}

// ending returns the words for what came of a line that has just run, if its sentence has to say that.
func (r *Recorder) ending(ctx context.Context, line engine.Line) (string, error) {
	if line.Assertion {
		return "", nil
	}
	if question := r.hands.TakeQuestion(); question != nil {
		ending, err := r.ask(ctx, *question)
		if err == nil && !r.readsAs(line.Sentence+accepting, "accept") {
			err = fmt.Errorf("%s%s: no sentence answers a question after that input, so the page was told no", line.Sentence, ending)
		}
		return ending, err
	}
	if r.readsAs(line.Sentence+switching, "popup") && r.hands.CloseNewTabs(ctx) {
		return switching, nil
	}
	return "", nil
}

// readsAs reports whether text parses as one action that has the given part, so that its ending is not a second action.
func (r *Recorder) readsAs(text, part string) bool {
	step, err := r.trial.Prepare(text)
	if err != nil {
		return false
	}
	parsed, _ := sentence.Parse(step, false) // one that cannot be read has no readings
	return slices.ContainsFunc(parsed.Whole, func(reading sentence.Reading) bool { return reading.Has(part) })
}

// ask puts a question to the person, once for each gesture, and returns the ending that answers as they did.
func (r *Recorder) ask(ctx context.Context, question browser.Question) (ending string, err error) {
	if ending = r.answered[question]; ending != "" {
		return ending, nil
	}
	r.tell.Asking(r.trial.Hide().Scrub(question.Message))
	switch reply, err := r.hands.Ask(ctx, question); {
	case err != nil:
		return "", err
	case reply == nil:
		ending = dismissing
	case question.Type == "prompt":
		ending = " and answer " + quoted(*reply)
	default:
		ending = accepting
	}
	r.answered[question] = ending
	return ending, nil
}

// tellOfQuestion reports a dialog that no line opened, and that no line can therefore answer.
func (r *Recorder) tellOfQuestion() {
	if question := r.hands.TakeQuestion(); question != nil {
		r.tell.Missed(r.trial.Hide().Scrub(fmt.Sprintf("the page asked %q outside any line; that was dismissed", question.Message)))
	}
}

// failed is a sentence that did not pass.
type failed struct {
	sentence string
	engine.Outcome
}

func (f failed) Error() string {
	why := f.Err.Reason
	if f.Err.Cause != nil {
		why, _, _ = strings.Cut(f.Err.Cause.Error(), "\n")
	}
	if f.HalfDone {
		why += "; it had already acted on the page"
	}
	return fmt.Sprintf("%s: %s", f.sentence, why)
}

// mayRetry reports whether another sentence may be tried after err.
func mayRetry(err error) bool {
	f, ok := errors.AsType[failed](err)
	return !ok || !f.HalfDone && !errors.Is(f.Err, failure.ErrBrowser)
}
