package renderer

import (
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/prettyplay/prettyplay/internal/failure"
)

func TestLimitsRefuseBeforeMuchIsSpent(t *testing.T) {
	const (
		big  = "{% set s = 'x' * 200000 %}"
		ns   = "{% set ns = namespace(v='x') %}{% for i in range(9000) %}"
		size = "limit of 256 KiB"
		work = "limit of work"
	)
	many := strings.Repeat
	for _, c := range []struct{ sentence, want string }{
		{many("x", 64<<10+1), "limit of 64 KiB"},
		{"{{ " + many("(", 30000) + " }}", "nested deeper than the limit of 32"},
		{"{{ " + many("-", 30000) + "1 }}", "nested deeper"},
		{"{{ " + many("not ", 10000) + "1 }}", "nested deeper"},
		{"{{ 1" + many("+1", 30000) + " }}", "limit of 100 operations"},
		{"{{ 1" + many("|abs", 10000) + " }}", "limit of 100 operations"},
		{many("{% if 1 %}", 5000), "nested deeper than the limit of 16"},
		{"{% if 0 %}" + many("{% elif 0 %}", 5000), "limit of 100 branches"},
		{"{{ " + many("9", 60000) + " }}", "limit of 4096 bits"},
		{"{{ 9 ** 999999999 }}", "limit of 4096 bits"},
		{"{{ 9 ** (9 ** 99) }}", "limit of 2**30"},
		{"{{ ('9' * 200000) | int }}", "limit of 4096 bits"},
		{"{{ 1.5 | round(99999999) }}", "limit of 100 digits"},
		{"{{ '%.99999g' % 0.1 }}", "limit of 100 digits"},
		{"{% for i in range(1000000000) %}{% endfor %}", "limit of 10000 items"},
		{"{% for i in range(999) %}{% for j in range(999) %}{% endfor %}{% endfor %}", "limit of 10000 rounds"},
		{"{% for i in range(9999) %}" + many("x", 1000) + "{% endfor %}", "the result is over the " + size},
		{"{% for i in range(9999) %}" + many("{% if 0 %}{% endif %}", 2000) + "{% endfor %}", work},
		{"{% for i in range(9999) %}" + many("{{ params.p }}", 2000) + "{% endfor %}", work},
		{"{{ 'x' * 999999999 }}", size},
		{"{{ [1] * 999999999 }}", "limit of 10000 items"},
		{"{{ 'x' | center(999999999) }}", size},
		{"{{ 'x'.zfill(999999999) }}", size},
		{"{{ '%999999999d' % 1 }}", size},
		{"{{ '{:.99999999999999999999f}'.format(1) }}", size},
		{"{{ ('\\n' * 9999) | indent(99999, blank=true) }}", size},
		{"{{ [1] | batch(999999999, 0) | list }}", "limit of 10000 items"},
		{big + "{{ s | replace('x', s) }}", size},
		{big + "{{ range(9999) | join(s) }}", size},
		{big + "{{ [s] * 9999 }}", size},
		{big + "{{ ('{0!r:.1}' * 9999).format(s) }}", work},
		{big + "{{ range(9999) | map('center', 200000) | list }}", work},
		{big + "{{ range(9999) | map('string') | select('in', s) | list }}", work},
		{big + "{% for i in range(9999) %}{{ s | title | length }}{% endfor %}", work},
		{"{% set s = 'é ' * 80000 %}{% for i in range(9999) %}{{ s.title().swapcase().casefold() | title | length }}{% endfor %}", work},
		{"{% set s = '%d' * 9999 %}{% for i in range(9999) %}{{ (s % ((1,) * 9999)) | length }}{% endfor %}", work},
		{"{% set s = '{0}' * 80000 %}{% for i in range(9999) %}{{ s.format('') }}{% endfor %}", work},
		{"{% set s = 'ba' * 4000 %}{% for i in range(9999) %}{{ s | sort | length }}{% endfor %}", work},
		{"{% set s = 'ba' * 4000 %}{% for i in range(9999) %}{{ s | last }}{{ s | join | length }}{% endfor %}", work},
		{"{% for i in range(9999) %}{{ vars | dictsort | length }}{% endfor %}", size},
		{"{% for i in range(9999) %}{{ vars == vars }}{{ vars | tojson | length }}{% endfor %}", size},
		{"{% for i in range(9999) %}{% set a %}" + many("x", 60000) + "{% endset %}{% endfor %}", work},
		{ns + "{% set ns.v = ns.v ~ ns.v %}{% endfor %}", size},
		{ns + "{% set ns.v = [ns.v, ns.v] %}{% endfor %}", size},
		{ns + "{% set ns.v = [ns.v] %}{% endfor %}", "nested deeper than the limit of 32"},
		{"{% for i in range(9999) %}{{ ([1e-99] * 999) | map('round', 100) | unique | first }}{% endfor %}", work},
		{"{% set s = 'ß ' * 9000 %}{% for i in range(9999) %}{{ s.title() | length }}{% endfor %}", work},
		{"{{ vars.huge }}", size},
	} {
		label := c.sentence[:min(len(c.sentence), 110)]
		in := Input{Vars: map[string]string{"huge": many("x", 300<<10)}, Params: map[string]string{"p": ""}}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Render(c.sentence, in)
		runtime.ReadMemStats(&after)
		assert.ErrorIs(t, err, failure.ErrAuthoring, label)
		assert.ErrorContains(t, err, c.want, label)
		// All that was ever allocated bounds both the memory held and the time.
		assert.Less(t, (after.TotalAlloc-before.TotalAlloc)>>20, uint64(200), "MiB allocated by %s", label)
	}
}

func TestLargeHonestSentencesFit(t *testing.T) {
	in := Input{Vars: map[string]string{"essay": strings.Repeat("word ", 40_000), "unused": strings.Repeat("x", 10<<20)}}
	assert.Len(t, mustRender(t, "type {{ vars.essay | trim | upper }}", in).Instruction, 200_004)
	assert.Len(t, mustRender(t, "{% for i in range(10000) %}{{ i % 10 }}{% if not loop.last %},{% endif %}{% endfor %}", in).Instruction, 19_999)
	assert.Equal(t, "None False", mustRender(t, "{{ vars.get('a') }} {{ 'a' in vars }}", in).Instruction)
	assert.Len(t, mustRender(t, strings.Repeat("{{ 1 }}", 9000), in).Instruction, 9000)
}
