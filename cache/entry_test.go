package cache

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dop251/goja"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const payCode = `async function step({ page, expect, params, secrets }) {
  await page.getByRole('button', { name: 'Pay' }).click();
}
`

const payFile = `// prettyplay step v2
// key: "TestCheckout"
// type: "action"
// text: "click Pay"
// created: "2026-12-25"
// by: "builtin"

` + payCode

var payEntry = Entry{Key: "TestCheckout", Type: Action, Text: "click Pay", Created: "2026-12-25", By: "builtin", Code: payCode, Line: 8}

// Every later version must open these files. Add to them; never change them.
func TestFormatV1OpensWhole(t *testing.T) {
	entries := []Entry{
		payEntry,
		{Key: "TestCheckout", Type: Assertion, Text: "the page shows {{ params.order }}", Line: 6,
			Code: "async function step({ page, expect, params }) {\n  await expect(page.getByText(params.order)).toBeVisible();\n}\n"},
		{Key: "TestCheckout", Type: Action, Text: "click Next", Created: "2026-12-25", By: "openai/some-model", Unconfirmed: true, Line: 10,
			notes: "// reviewer: \"qa\"\n",
			Code: "// The second page has a link.\nasync function step({ page }) {\n  await page.getByRole('button').click();\n}\n\n" +
				"async function step2({ page }) {\n  await page.getByRole('link').click();\n}\n"},
		{Key: "TestÜ/a b", Type: Action, Text: " click \"Cafe\u0301\"\n\u2028😀", Code: payCode, Line: 6},
		{Key: "con", Type: Action, Text: "click Pay", Code: payCode, Line: 6},
		{Key: "Test" + strings.Repeat("Long", 30), Type: Action, Text: "click Pay", Code: payCode, Line: 6},
	}
	for _, want := range entries {
		got, err := open(t, "testdata/v1", want.Key).Load(want.Type, want.Text)
		require.NoError(t, err)
		want.Path, want.V1 = got.Path, true
		assert.Equal(t, want, got)
	}
	files, err := filepath.Glob("testdata/v1/*/*")
	require.NoError(t, err)
	assert.Len(t, files, len(entries))
}

func TestFormat(t *testing.T) { assert.Equal(t, payFile, format(payEntry)) }

func TestFilesAsPeopleSaveThem(t *testing.T) {
	marked := payEntry
	marked.Unconfirmed = true
	file := format(marked)
	header, _, _ := strings.Cut(file, "\n\n")
	for reason, content := range map[string]string{
		"CRLF":             strings.ReplaceAll(file, "\n", "\r\n"),
		"BOM":              "\ufeff" + file,
		"blank lines":      "\n \n" + file + "\n\n",
		"double spacing":   strings.ReplaceAll(header, "\n", "\n\n") + "\n\n\n" + payCode,
		"trailing spaces":  strings.ReplaceAll(header, "\n", " \t\n") + "\n\n" + payCode,
		"no blank line":    header + "\n" + payCode,
		"no final newline": strings.TrimSuffix(file, "\n"),
		"tight comments":   strings.ReplaceAll(file, "// ", "//"),
		"mark as a flag":   strings.Replace(file, `"true"`, "true", 1),
	} {
		got, err := parse(content)
		require.NoError(t, err, reason)
		got.Line = marked.Line
		assert.Equal(t, marked, got, reason)
	}
}

func TestDamageIsNamed(t *testing.T) {
	edit := func(old, with string) string { return strings.Replace(payFile, old, with, 1) }
	for want, content := range map[string]string{
		"it is empty":                           " \n",
		"not UTF-8":                             "\xff\xfe/\x00/\x00",
		"first line":                            payCode,
		"line 1 is a merge-conflict marker":     "<<<<<<< HEAD\n" + payFile + "=======\n" + payFile + ">>>>>>> main\n",
		"line 9 is a merge-conflict marker":     strings.ReplaceAll(edit("  await", "<<<<<<< HEAD\n  await"), "\n", "\r\n"),
		`no "text" line`:                        edit(`// text: "click Pay"`+"\n", ""),
		`line 4: the value of "text" is not`:    edit(`"click Pay"`, "click Pay"),
		`line 2: the value of "key" is not`:     edit(`"TestCheckout"`, "null"),
		`line 5: the header has a second "key"`: edit("// created", "// key"),
		`its type is "check"`:                   edit(`"action"`, `"check"`),
		"no code":                               edit(payCode, ""),
		"misaddressed":                          edit("click Pay", "click Buy"),
		"limit of 1 MiB":                        payFile + strings.Repeat(" ", maxSize),
	} {
		path := filepath.Join(t.TempDir(), Address("TestCheckout", Action, "click Pay")+".js")
		require.NoError(t, os.WriteFile(path, []byte(content), 0o666))
		_, err := Read(path)
		assert.ErrorIs(t, err, ErrDamaged, want)
		assert.ErrorContains(t, err, want)
		assert.ErrorContains(t, err, path)
	}
}

func TestCommentsOfTheCodeStayInIt(t *testing.T) {
	for _, comment := range []string{"// by: the label", `// text: "Pay"`, "// unconfirmed: ask the team", "// prettyplay step v2"} {
		e := payEntry
		e.Code = comment + "\n" + payCode
		got, err := parse(format(e))
		require.NoError(t, err)
		assert.Equal(t, e, got)
	}
}

// checkRoundTrip shows that the header keeps any text, and that a JavaScript
// engine finds nothing in it to run.
func checkRoundTrip(t *testing.T, key, text string) {
	t.Helper()
	content := format(Entry{Key: key, Type: Action, Text: text, By: text, Code: "1"})
	if len(content) > maxSize {
		return
	}
	got, err := parse(content)
	require.NoError(t, err)
	require.Equal(t, Entry{Key: validText(key), Type: Action, Text: validText(text), By: validText(text), Code: "1\n", Line: 8}, got)
	require.Equal(t, Address(key, Action, text), Address(got.Key, got.Type, got.Text))

	program, err := goja.Parse("", content)
	require.NoError(t, err)
	require.Len(t, program.Body, 1)
}

func TestAnyTextRoundTrips(t *testing.T) {
	pieces := []string{
		"\n", "\r", "\u2028", "\u2029", "\u0085", "\ufeff", "\u202e", "\x00", "\x1f", "\x7f", "\xff", "\xed\xa0\x80", "\U000e0041",
		`"`, `\`, `\u`, "*/", "//", " ", "e\u0301", "😀", "<b>&", "evil();", "<<<<<<< ", `// key: "x"`,
	}
	random := rand.New(rand.NewPCG(1, 2))
	text := func() (s string) {
		for range random.IntN(8) {
			s += pieces[random.IntN(len(pieces))]
		}
		return s
	}
	for range 2000 {
		checkRoundTrip(t, text(), text())
	}
}

func FuzzHeader(f *testing.F) {
	f.Add("TestA/b", "click\u2028evil()")
	f.Fuzz(checkRoundTrip)
}

// Whatever parses keeps its meaning when it is written again.
func FuzzParse(f *testing.F) {
	f.Add(payFile)
	f.Add(strings.Replace(payFile, "// by", "// other\r\n\r\n// unconfirmed", 1))
	f.Fuzz(func(t *testing.T, content string) {
		first, err := parse(content)
		if err != nil {
			return
		}
		second, err := parse(format(first))
		if err != nil {
			return // Update refuses to write it
		}
		first.Code, first.Line = tidy(first.Code), second.Line
		require.Equal(t, first, second)
	})
}
