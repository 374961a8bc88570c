package builtin

import (
	"context"
	"errors"
	"hash/crc32"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/dop251/goja"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/renderer"
)

// dice is a page that answers by chance, to drive sentences down every path.
type dice uint32

func (d dice) Driver() op.Driver { return d }

func (d dice) Start(_ context.Context, o op.Op) func() (any, error) {
	roll := crc32.Update(uint32(d), crc32.IEEETable, []byte(o.Locator.String()))
	return func() (any, error) {
		if roll%3 > 0 || strings.Contains(o.Locator.String(), "iframe") {
			return nil, &op.Error{Cause: op.NotFound}
		}
		return 1.0, nil
	}
}

// resolvesOrDeclines holds for any sentence: code that parses, or one of the two refusals.
func resolvesOrDeclines(t *testing.T, sentence, value string, assertion bool, seed uint32) {
	step := renderer.Prepared{Params: map[string]string{"x": value}}
	for i, part := range strings.Split(sentence, "§") {
		if i > 0 {
			kind := []renderer.PartKind{renderer.Value, renderer.Param, renderer.Secret, renderer.Capture}[(int(seed%4)+i)%4]
			step.Parts = append(step.Parts, renderer.Part{Kind: kind, Text: map[bool]string{true: value, false: "x"}[kind == renderer.Value]})
		}
		step.Parts = append(step.Parts, words(part))
	}
	resolved, err := Resolve(t.Context(), dice(seed), step, assertion, Resolution{}, config.Settings{}, 0)
	code := resolved.Code
	require.Equal(t, errors.Is(err, ErrUnreadable), Readable(step, assertion) != nil, "%q", sentence)
	if err == nil {
		_, err = goja.Parse("", code)
		require.NoError(t, err, "%q\n%s", sentence, code)
	} else if !errors.Is(err, ErrUnreadable) {
		require.ErrorIs(t, err, ErrNoMatch, "%q", sentence)
	}
}

func FuzzResolve(f *testing.F) {
	for i, e := range documented(f) {
		f.Add(e.sentence, "", e.assertion, uint32(i))
		f.Add(strings.Replace(e.sentence, ` "`, ` "§`, 1), `'\`, e.assertion, uint32(i))
	}
	f.Fuzz(resolvesOrDeclines)
}

func TestShuffledSentencesResolveOrAreDeclined(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	examples := documented(t)
	for range 400 {
		e, other := examples[random.IntN(len(examples))], examples[random.IntN(len(examples))]
		fields, spare := strings.Fields(e.sentence), append(strings.Fields(other.sentence), "§", `"§"`, `""`, "§'s", ",")
		for range 1 + random.IntN(2) {
			i := random.IntN(len(fields))
			fields[i] = []string{"", fields[i] + " "}[random.IntN(2)] + spare[random.IntN(len(spare))]
		}
		resolvesOrDeclines(t, strings.Join(fields, " "), []string{"", randomText(random)}[random.IntN(2)], e.assertion, random.Uint32())
	}
}
