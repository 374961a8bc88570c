package script

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/op"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// answers is a driver made of one function, which runs as the wait.
type answers func(ctx context.Context, o op.Op) (any, error)

func (a answers) Start(ctx context.Context, o op.Op) func() (any, error) {
	return func() (any, error) { return a(ctx, o) }
}

// stage answers as a small page would. Whatever is named "missing" is not on it.
func stage(ctx context.Context, o op.Op) (any, error) {
	if n := len(o.Locator); n > 0 && o.Locator[n-1].Text != nil && o.Locator[n-1].Text.Text == "missing" {
		return nil, &op.Error{Cause: op.NotFound, Message: o.String() + " found nothing"}
	}
	switch o.Method {
	case "once":
		<-ctx.Done()
		return nil, context.Cause(ctx)
	case "waitForEvent":
		return map[any]any{
			"popup": op.Tab("second"), "filechooser": op.FileChooser{ID: 1},
			"download": op.Download{ID: "d", SuggestedFilename: "report.csv"},
		}[o.Args[0]], nil
	case "count":
		return 2.0, nil
	case "url":
		return "http://app.test:8080/cart?item=a+b&item=2#top", nil
	case "textContent", "title":
		return "Total: $12.50", nil
	case "allInnerTexts":
		return []any{"b", "a"}, nil
	}
	return nil, nil
}

func body(statements string) string {
	return "async function step({ page, expect, params, secrets }) {\n" + statements + "\n}\n"
}

func testEnv(changes ...func(*Env)) Env {
	env := Env{
		Driver: answers(stage), Settings: config.Defaults(),
		Params: map[string]string{"user": "ada"}, Secrets: map[string]string{"password": "hunter2"},
	}
	env.Settings.AppURL = "http://app.test:8080"
	for _, change := range changes {
		change(&env)
	}
	return env
}

func play(t *testing.T, statements string, changes ...func(*Env)) Result {
	t.Helper()
	p, err := Compile(body(statements))
	require.NoError(t, err)
	return p.Run(t.Context(), testEnv(changes...))
}

func asAssertion(e *Env) { e.Assertion = true }

func driven(a answers) func(*Env) { return func(e *Env) { e.Driver = a } }

func sent(r Result) (ops []string) {
	for _, c := range r.Trace {
		ops = append(ops, c.Op.String())
	}
	return ops
}

func TestRunReturnsWhatTheCodeRead(t *testing.T) {
	r := play(t, `const text = await page.getByTestId('total').textContent();
		const names = await page.getByRole('listitem').allInnerTexts();
		return { total: text.match(/[\d.]+/)[0], first: names.sort()[0], n: names.length, user: params.user };`)
	require.NoError(t, r.Err)
	assert.Equal(t, map[string]any{"total": "12.50", "first": "a", "n": 2.0, "user": "ada"}, r.Value)
	assert.Equal(t, []any{"b", "a"}, r.Trace[1].Value, "sorting must not reach the trace")
	assert.Equal(t, []int{2, 3}, []int{r.Trace[0].Line, r.Trace[1].Line})
}

func TestFailuresCarryTheirLine(t *testing.T) {
	for code, want := range map[string]string{
		"await page\n.getByText('missing')\n.click();":                                "page.getByText('missing').click() found nothing\nline 4: await page.getByText('missing').click();",
		"\nthrow new Error('no')":                                                     "Error: no\nline 3: throw new Error('no')",
		"await page.title();\nthrow 'no'":                                             "the code threw 'no'\nline 3: throw 'no'",
		"const m = 'a'.match(/b/);\nreturn m[1]":                                      "line 3: return m[1]",
		"expect(1 + 1, 'the sum').toBe(3)":                                            "the sum: expect(value).toBe(3) failed\nexpected: 3\nreceived: 2\nline 2: ",
		"expect(2).not.toBeLessThan(3)":                                               "expected: not less than 3\nreceived: 2",
		"await expect(page.getByText('missing'), 'the note').toBeVisible()":           "the note: expect(page.getByText('missing')).toBeVisible() found nothing",
		"await page.getByText('a').fill(await page.getByText('b').getAttribute('c'))": "fill: the text must be a string or a secret, not null\nline 2",
	} {
		assert.ErrorContains(t, play(t, code).Err, want, code)
	}
	assert.IsType(t, &Thrown{}, play(t, "null.x").Err)
	assert.IsType(t, &CodeError{}, play(t, "early; let early").Err)
}

func TestCodeCanCatchWhatThePageRefuses(t *testing.T) {
	r := play(t, `try { await page.getByText('missing').click() } catch (e) { return [e.name, e instanceof Error, e instanceof TypeError, e.message] }`)
	assert.Equal(t, []any{"TimeoutError", true, false, "page.getByText('missing').click() found nothing"}, r.Value)
}

func TestCodeCannotCatchAFaultOrACancellation(t *testing.T) {
	const code = `try { await page.title() } catch {} await page.reload()`
	for _, driver := range []answers{
		func(context.Context, op.Op) (any, error) { return nil, fmt.Errorf("%w: gone", failure.ErrBrowser) },
		func(context.Context, op.Op) (any, error) { panic("a bug") },
	} {
		r := play(t, code, driven(driver))
		assert.ErrorIs(t, r.Err, failure.ErrBrowser)
		assert.Len(t, r.Trace, 1)
	}

	why := errors.New("the test ended")
	for _, code := range []string{code, `page.url(); for (;;) try { for (;;); } catch {}`} {
		ctx, cancel := context.WithCancelCause(t.Context())
		p, err := Compile(body(code))
		require.NoError(t, err)
		r := p.Run(ctx, testEnv(driven(func(context.Context, op.Op) (any, error) { cancel(why); return "", nil })))
		assert.ErrorIs(t, r.Err, why)
	}
}

func TestOperationsThatAreNotAwaitedRunTogetherAndEndWithTheStep(t *testing.T) {
	var both sync.WaitGroup
	both.Add(2)
	r := play(t, `page.waitForEvent('popup'); page.getByText('Open').click()`, driven(func(context.Context, op.Op) (any, error) {
		both.Done()
		both.Wait()
		return "done", nil
	}))
	require.NoError(t, r.Err)
	assert.Equal(t, []string{"page.waitForEvent('popup')", "page.getByText('Open').click()"}, sent(r))
	assert.Equal(t, []any{"done", "done"}, []any{r.Trace[0].Value, r.Trace[1].Value})

	assert.Equal(t, op.NotFound, op.CauseOf(play(t, `page.getByText('missing').click()`).Err))
	assert.Equal(t, op.NotFound, op.CauseOf(play(t, `[1].forEach(async () => { await page.title(); await page.getByText('missing').click() })`).Err))
	assert.NoError(t, play(t, `const p = page.getByText('missing').click(); await page.title(); await p.catch(() => {})`).Err)
}

func TestDialogListener(t *testing.T) {
	r := play(t, `page.once('dialog', (d) => d.accept()); await page.title()`)
	require.NoError(t, r.Err, "a listener that nothing answers is dropped")
	assert.NoError(t, r.Trace[0].Err)

	dialog := op.Dialog{ID: 7, Type: "prompt", Message: "Name?"}
	blocking := func() func(*Env) {
		answered := make(chan struct{})
		return driven(func(ctx context.Context, o op.Op) (any, error) {
			switch o.Method {
			case "once":
				return dialog, nil
			case "dialog.accept":
				close(answered)
			}
			select {
			case <-answered:
			case <-ctx.Done():
			}
			return nil, nil
		})
	}
	r = play(t, `page.once('dialog', (d) => d.accept(d.type() + d.message())); await page.getByText('Go').click()`, blocking())
	require.NoError(t, r.Err)
	assert.Equal(t, []any{dialog, "promptName?"}, r.Trace[2].Op.Args)

	r = play(t, `page.once('dialog', (d) => expect(d.message()).toBe('Age?')); await page.getByText('Go').click()`, blocking())
	assert.Equal(t, op.Mismatch, op.CauseOf(r.Err))
}

func TestLaterUsesRunTheirOwnFunction(t *testing.T) {
	p, err := Compile("\ufeffconst step = async () => 'first';\r\nfunction step3() { return `a\r\nb` }\r\n")
	require.NoError(t, err)
	for use, want := range []string{"first", "first", "first", "a\nb", "first"} {
		assert.Equal(t, want, p.Run(t.Context(), testEnv(func(e *Env) { e.Use = use })).Value)
	}
}

func TestAProgramRunsManyTimesAtOnceAndKeepsNothing(t *testing.T) {
	p, err := Compile("let n = 0; const re = /a/g;" + body(`Array.prototype.seen = ([].seen ?? 0) + 1; return [++n, [].seen, re.test('a')]`))
	require.NoError(t, err)
	var runs sync.WaitGroup
	for range 8 {
		runs.Go(func() { assert.Equal(t, []any{1.0, 1.0, true}, p.Run(t.Context(), testEnv()).Value) })
	}
	runs.Wait()
}

func TestPacePausesBeforeInputOutsideTheTimeLimit(t *testing.T) {
	slow := func(e *Env) { e.Settings.Browser.Speed = 95 }
	start := time.Now()
	require.NoError(t, play(t, `await page.getByText('a').click(); await page.keyboard.press('a')`, slow).Err)
	assert.GreaterOrEqual(t, time.Since(start), 300*time.Millisecond)

	var actions atomic.Int32
	r := play(t, `await page.getByText('a').click()`, func(e *Env) { e.Settings.Browser.Speed, e.Settings.StepTimeout = 60, time.Second },
		driven(func(context.Context, op.Op) (any, error) { actions.Add(1); return nil, nil }))
	assert.NoError(t, r.Err)
	assert.EqualValues(t, 1, actions.Load())
}

func BenchmarkCompileAndRun(b *testing.B) {
	for name, code := range map[string]string{
		"click":   `await page.getByRole('button', { name: 'Pay' }).click();`,
		"capture": `const text = await page.getByTestId('total').textContent(); return { total: text.match(/[\d.]+/)[0] };`,
	} {
		b.Run(name, func(b *testing.B) {
			env := testEnv()
			b.ReportAllocs()
			for b.Loop() {
				p, err := Compile(body(code))
				if err == nil {
					err = p.Run(b.Context(), env).Err
				}
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
