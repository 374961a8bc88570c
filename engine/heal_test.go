package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/cache"
)

func TestAHealIsHeldToTheTargetsInTheFile(t *testing.T) {
	const sentence = `put "a@example.com" in`
	fill := func(label string) string {
		return `await page.getByLabel('` + label + `', { exact: true }).fill('a@example.com');`
	}
	s := newSite(t, `<form><label>Email <input name=email></label></form>`)
	require.NoError(t, s.play(sentence, s.scripted(fill("Email"))))
	require.Len(t, s.entry(cache.Action, sentence).Notes(1).Targets, 1)

	s.page("/", `<form><label>Backup email <input name=backup></label></form>`)
	require.ErrorContains(t, s.play(sentence, s.scripted(fill("Backup email"), fill("Backup email"))), "field=email")

	s.page("/", `<form><label>Your address <input name=email></label></form>`)
	require.NoError(t, s.play(sentence, s.scripted(fill("Your address"))))
	assert.Contains(t, s.entry(cache.Action, sentence).Notes(1).Targets[0], "Your address")
}

func TestTheHealOfAHalfRunNeedsNoCondition(t *testing.T) {
	const sentence = `sign up as "Ada"`
	wizard := func(label string) string {
		return `<p><input aria-label=Name><button onclick="parentNode.hidden = true; last.hidden = false">Next</button>
			<p id=last hidden><input name=town aria-label=` + label + `>`
	}
	code := func(label string) string {
		return "await page.getByLabel('Name').fill('Ada');\n  await page.getByText('Next').click();\n  await page.getByLabel('" + label + "').fill('Rome');"
	}
	s := newSite(t, wizard("Town"))
	require.NoError(t, s.play(sentence, s.scripted(code("Town"))))

	s.page("/", wizard("City"))
	require.NoError(t, s.play(sentence, s.scripted(code("City"))))
	entry := s.entry(cache.Action, sentence)
	assert.NotContains(t, entry.Code, "if (")
	assert.Contains(t, entry.Code, ", 'Ada');", "the input that was not sent again keeps its word")
	assert.Contains(t, entry.Code, ", 'Rome');")
	assert.Len(t, entry.Notes(1).Targets, 3)
	assert.True(t, entry.Unconfirmed)
	require.NoError(t, s.play(sentence, strict))
}

func TestAControlWithNewWordsHealsOnlyIfItsAnswerIsTheSame(t *testing.T) {
	const post, says = `onclick="fetch('/%s', { method: 'POST' })"`, `onclick="o.textContent = '%s'"`
	for name, c := range map[string]struct {
		was, now string
		heals    bool
	}{
		"the same request":                 {fmt.Sprintf(post, "pay"), fmt.Sprintf(post, "pay"), true},
		"another request":                  {fmt.Sprintf(post, "pay"), fmt.Sprintf(post, "print"), false},
		"the same words":                   {fmt.Sprintf(says, "Paid"), fmt.Sprintf(says, "Paid"), true},
		"other words":                      {fmt.Sprintf(says, "Paid"), fmt.Sprintf(says, "Printed"), false},
		"no answer":                        {"", "", false},
		"the same id":                      {"id=pay", "id=pay", true},
		"the same id, and another request": {"id=pay " + fmt.Sprintf(post, "pay"), "id=pay " + fmt.Sprintf(post, "print"), false},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, `<p id=o></p><button `+c.was+`>Pay</button>`)
			require.NoError(t, s.play("click Pay"))
			s.page("/", `<p id=o></p><button `+c.now+`>Settle up</button>`)
			err := s.play("click Pay", s.scripted(`await page.getByRole('button', { name: 'Settle up' }).click();`), prettyplay.WithSetting("healing_attempts", 1))
			if c.heals {
				assert.NoError(t, err)
			} else {
				assert.ErrorContains(t, err, "does not show it to be the same control")
			}
		})
	}
}

func TestAControlWhoseNameIsRewordedHeals(t *testing.T) {
	buttons := func(names string) string {
		return "<button>" + strings.ReplaceAll(names, ", ", "</button><button>") + "</button>"
	}
	for _, c := range []struct {
		was, now string // the step's button is the first
		heals    bool
	}{
		{"Add expense, Help", "Add an expense, Help", true},
		{"Add expense, Help", "Add an expense", true},
		{"Add expense, Help", "Add expenses, Help", true},
		{"Login, Help", "Log in", true},
		{"Pay, Help", "Print, Help", false},
		{"Delete, Delete account", "Delete account", false},
		{"Delete item, Delete items", "Delete items", false},
	} {
		t.Run(c.was+" to "+c.now, func(t *testing.T) {
			was, _, _ := strings.Cut(c.was, ", ")
			now, _, _ := strings.Cut(c.now, ", ")
			click := func(name string) string {
				return `await page.getByRole('button', { name: '` + name + `', exact: true }).click();`
			}
			s := newSite(t, buttons(c.was))
			require.NoError(t, s.play("click "+was, s.only(click(was))...))
			s.page("/", buttons(c.now))
			if err := s.play("click "+was, s.only(click(now))...); c.heals {
				assert.NoError(t, err)
			} else {
				assert.ErrorContains(t, err, "refused by the gate")
			}
		})
	}
}
