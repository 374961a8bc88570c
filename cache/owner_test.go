package cache

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/prettyplay/prettyplay/internal/script"
)

// generated returns the file of "click Pay" with code that prettyplay wrote.
func generated(code string) string {
	return format(payEntry.WithNotes(1, Notes{Digest: script.Digest(code, 1)}).WithCode(code))
}

func inBody(line string) string { return strings.Replace(payCode, "\n}", "\n  "+line+"\n}", 1) }

// conflict returns ours and theirs as git merges them when each line that differs is in conflict.
func conflict(ours, base, theirs string) (merged string) {
	a, b := strings.SplitAfter(ours, "\n"), strings.SplitAfter(theirs, "\n")
	for i, line := range a {
		if line != b[i] {
			common := ""
			if base != "" {
				common = "||||||| 1a2b3c4\n" + strings.SplitAfter(base, "\n")[i]
			}
			line = "<<<<<<< HEAD\n" + line + common + "=======\n" + b[i] + ">>>>>>> main\n"
		}
		merged += line
	}
	return merged
}

var preambles = []string{
	"// Copyright 2027 Acme\n\n", "/* eslint-disable */\n", "/* eslint-disable */ ", "'use strict';\n", "#!/usr/bin/env node\n\"use strict\"\n",
	"/**\n * © Acme\n// prettyplay step v9\n */\n// @ts-nocheck\n",
}

func TestARewriteKeepsWhatStandsBeforeTheHeader(t *testing.T) {
	for _, preamble := range preambles {
		s := open(t, t.TempDir(), payEntry.Key)
		plant(t, s.Path(Action, "click Pay"), preamble+generated(payCode))
		e, err := s.Load(Action, "click Pay")
		require.NoError(t, err, preamble)
		assert.Equal(t, 9+strings.Count(preamble, "\n"), e.Line)
		assert.False(t, e.Edited(), preamble)
		written, err := s.Update(Action, "click Pay", with(Entry{Code: inBody("await page.reload();")}))
		require.NoError(t, err)
		assert.True(t, written)
		assert.True(t, strings.HasPrefix(content(t, e.Path), preamble+"// prettyplay step v2\n"), preamble)

		_, err = parse(preamble + strings.Replace(payFile, "v2", "v3", 1))
		assert.ErrorIs(t, err, ErrNewerFormat)
	}
}

func TestTheSweepSparesWhatAPersonWrote(t *testing.T) {
	file := generated(payCode)
	edit := func(file, old, with string) string {
		require.Contains(t, file, old)
		return strings.Replace(file, old, with, 1)
	}
	commented := generated(inBody("/* by the model,\n   its own */"))
	for reason, c := range map[string]struct {
		file   string
		spared bool
	}{
		"untouched":                 {file, false},
		"with a licence":            {preambles[0] + file, false},
		"with another tool's line":  {edit(file, "// by", "// owner: \"qa\"\n// by"), false},
		"formatted":                 {strings.NewReplacer("'", `"`, "\n", "\r\n", "  ", "\t").Replace(commented), false},
		"slashes in a string":       {generated(inBody("await page.goto('http://a/*b*/');")), false},
		"older, by the resolver":    {payFile, false},
		"older, by a model":         {edit(payFile, "builtin", "openai/gpt"), false},
		"older, with stock phrases": {edit(payFile, "  await", "  // Its effect:\n  // In place of\n  // await a();\n  await"), false},
		"pinned":                    {edit(file, "// by", "// pinned: \"true\"\n// by"), true},
		"pinned above the header":   {"// pinned: true\n" + file, true},
		"edited":                    {edit(file, "click()", "dblclick()"), true},
		"left half edited":          {edit(file, "click()", "click("), true},
		"a second use added":        {file + edit(payCode, "step", "step2"), true},
		"a helper added":            {file + "function mine() {}\n", true},
		"a comment added":           {edit(file, ".click();", ".click(); // see the ticket"), true},
		"a comment at the end":      {file + "/* later */\n", true},
		"a comment reworded":        {edit(commented, "own", "mistake"), true},
		"prose in the header":       {edit(file, "// by", "// ask Ada first\n// by"), true},
		"no digest and no by":       {edit(payFile, "// by: \"builtin\"\n", ""), true},
		"no digest, by a person":    {edit(payFile, "builtin", "Ada"), true},
	} {
		s := open(t, t.TempDir(), payEntry.Key)
		path := s.Path(Action, "click Pay")
		plant(t, path, c.file)
		if swept := sweep(t, s); c.spared {
			require.Empty(t, swept, reason)
			assert.Equal(t, c.file, content(t, path), reason)
			assert.Equal(t, []string{"click Pay"}, texts(s.Spared()), reason)
		} else {
			assert.NoFileExists(t, path, reason)
		}
	}
}

func TestADamagedFileIsReplacedOnlyIfItHoldsNothingOfAPersons(t *testing.T) {
	file := generated(payCode)
	heal := func(name string) string { return generated(strings.Replace(payCode, "Pay", name, 1)) }
	mine := strings.Replace(file, "click()", "dblclick()", 1)
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(file)
	require.NoError(t, err)
	for reason, c := range map[string]struct{ file, refusal string }{
		"empty":                    {file: " \n"},
		"zeroed by a crash":        {file: "\x00\x00\x00"},
		"cut inside the header":    {file: strings.Split(file, "Pay")[0]},
		"two heals":                {file: conflict(heal("Buy"), "", heal("Order"))},
		"two heals, diff3, CRLF":   {file: strings.ReplaceAll(conflict(heal("Buy"), file, heal("Order")), "\n", "\r\n")},
		"misaddressed":             {file: strings.Replace(file, "click Pay", "click Buy", 1)},
		"our edit and a heal":      {conflict(mine, "", heal("Buy")), "merge-conflict"},
		"a heal and their edit":    {conflict(heal("Buy"), file, mine), "merge-conflict"},
		"an edit in the base":      {conflict(heal("Buy"), mine, heal("Order")), "merge-conflict"},
		"a conflict, no digests":   {conflict(payFile, "", strings.Replace(payFile, "'Pay'", "'Buy'", 1)), "merge-conflict"},
		"a conflict and a licence": {preambles[0] + conflict(heal("Buy"), "", heal("Order")), "merge-conflict"},
		"misaddressed and edited":  {strings.Replace(mine, "click Pay", "click Buy", 1), "misaddressed"},
		"Latin-1":                  {file + "// caf\xe9\n", "line 12 is not UTF-8"},
		"UTF-16":                   {utf16, "UTF-16"},
		"UTF-16 with no mark":      {utf16[2:], "UTF-16"},
		"no header":                {payCode, "first line"},
		"code before the header":   {"/* a */ const a = 1; /* b */\n" + file, "first line"},
		"code commented out":       {strings.Replace(file, payCode, "// await mine();\n// more\n<<<<<<< HEAD\n", 1), "merge-conflict"},
		"too large":                {file + strings.Repeat(" ", maxSize) + "mine();", "limit"},
	} {
		s := open(t, t.TempDir(), payEntry.Key)
		path := s.Path(Action, "click Pay")
		plant(t, path, c.file)
		_, err := s.Load(Action, "click Pay")
		require.ErrorIs(t, err, ErrDamaged, reason)
		assert.Equal(t, c.refusal == "", Replaceable(err), reason)
		if c.refusal != "" {
			_, err = s.Update(Action, "click Pay", with(Entry{Code: payCode}))
			assert.ErrorContains(t, err, c.refusal, reason)
			assert.Empty(t, sweep(t, s), reason)
			assert.Equal(t, c.file, content(t, path), reason)
			continue
		}
		_, err = s.Update(Action, "click Pay", func(old Entry, found bool) Entry {
			assert.False(t, found, reason)
			assert.Zero(t, old, reason)
			return Entry{Code: payCode}
		})
		require.NoError(t, err, reason)
		load(t, s, "click Pay")
	}
}

func TestNewCodeKeepsAPersonsComments(t *testing.T) {
	e, err := parse(strings.Replace(generated(inBody("// the model's")), "  await", "  // mine\n  await", 1))
	require.NoError(t, err)
	assert.False(t, e.ByHand(1), "a comment does not stop a heal")
	for _, code := range []string{inBody("// a heal's"), inBody("// mine"), payCode} {
		e, err = parse(format(e.WithCode(code)))
		require.NoError(t, err)
		assert.Equal(t, []string{"// mine"}, e.remarks())
		assert.Equal(t, strings.Replace("// mine\n"+code, "// mine\n"+inBody("// mine"), code, 1), e.Code)
	}
}

func TestStoresOfOneRunKeepEachOthersEntries(t *testing.T) {
	root, run := t.TempDir(), new(Run)
	fill(t, root, "T", "first", "second", "stale")
	join := func(wantRestored int) *Store {
		s := open(t, root, "T")
		restored, err := run.Join(s)
		require.NoError(t, err)
		assert.Equal(t, wantRestored, restored)
		return s
	}
	first := join(0)
	path := first.Path(Action, "second")
	before, err := os.Stat(path)
	require.NoError(t, err)
	load(t, first, "first")
	assert.ElementsMatch(t, []string{"second", "stale"}, sweep(t, first))

	second := join(2)
	load(t, second, "second")
	assert.Equal(t, []string{"stale"}, sweep(t, second))
	after, err := os.Stat(path)
	require.NoError(t, err)
	assert.Equal(t, before.ModTime(), after.ModTime())

	_, err = join(1).Close(false)
	require.NoError(t, err)
	assert.Empty(t, sweep(t, join(0)), "the store that stopped short may have needed any of them")
	assert.Len(t, filesUnder(t, root), 3)
}
