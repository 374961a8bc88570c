package main

import (
	"fmt"
)

// A workload is a job that one or more rows read their figures from.
type workload struct {
	name    string
	peers   []runner // who runs it besides prettyplay
	prepare func(*fixtures) (job, error)
}

var (
	playwrightOnly = []runner{underPlaywright}
	bothPeers      = []runner{underPlaywright, underRod}
	suitePeers     = []runner{underPlaywright, underNoReuse}
)

// suite has 21 tests: the first 20 include the launch, and the last 20 do not.
var suite = &workload{"suite", append(suitePeers, underRod), func(f *fixtures) (job, error) {
	return f.job("suite", 21, noteSteps...)
}}

var noteSteps = []step{
	open("/app/login.html"),
	fill("Username", "#user", "ada"),
	fill("Password", "#password", "correct-horse"),
	click("Sign in", "#enter"),
	see("heading", "h1", "Notes of ada"),
	fill("Note", "#note", "Buy tea"),
	click("Add", "#add"),
	see("listitem", "li", "Buy tea"),
	click("Clear", "#clear"),
	see("status", "output", "0 notes"),
}

// parallel is the suite's test 24 times, so many at once.
func parallel(atOnce int, weighed bool) *workload {
	name := fmt.Sprint("parallel-", atOnce, "-", weighed)
	return &workload{name, playwrightOnly, func(f *fixtures) (job, error) {
		j, err := f.job(name, 24, noteSteps...)
		j.AtOnce, j.WeighAll = atOnce, weighed
		return j, err
	}}
}

// serverPages has a new document from the server for each link and form.
var serverPages = &workload{"pages", suitePeers, func(f *fixtures) (job, error) {
	return f.job("pages", 11,
		open("/books/"),
		fill("Search", "", "Book 7"),
		click("Find", ""),
		follow("Book 77"),
		see("heading", "", "Book 77"),
		fill("Review", "", "A fine read"),
		click("Post", ""),
		see("status", "", "Thank you for: A fine read"),
		follow("All books"),
		see("heading", "", "100 books"),
	)
}}

// latency asks its server at the load and at each click, and every answer takes 50 ms.
var latency = &workload{"latency", suitePeers, func(f *fixtures) (job, error) {
	return f.job("latency", 11,
		open("/app/basket.html"),
		see("status", "", "0 items"),
		fill("Item", "", "Tea"),
		click("Add", ""),
		see("listitem", "", "Tea"),
		fill("Item", "", "Milk"),
		click("Add", ""),
		see("status", "", "2 items"),
		click("Empty", ""),
		see("status", "", "0 items"),
	)
}}

var react = &workload{"react", suitePeers, once(func(f *fixtures) (job, error) {
	if err := f.bundle(); err != nil {
		return job{}, err
	}
	return f.job("react", 11,
		open("/app/tasks.html"),
		fill("New task", "", "Buy tea"),
		click("Add", ""),
		see("status", "", "21 open"),
		step{Sentence: "finish the task", code: "await page.getByRole('checkbox', { name: 'Buy tea' }).check();"},
		see("status", "", "20 open"),
		step{Sentence: "show what is done", code: "await page.getByRole('tab', { name: 'Done' }).click();"},
		click("Delete Buy tea", ""),
		click("Confirm", ""),
		step{Sentence: "the list is empty", Assertion: true, code: "await expect(page.getByText('Nothing here')).toBeVisible();"},
	)
})}

// operations repeats single operations on a quiet page, after a pass that warms each up.
var operations = &workload{"operations", bothPeers, func(f *fixtures) (job, error) {
	press, enter, check := click("Count", "#count"), fill("Note", "#note", "Buy tea"), see("heading", "h1", "Notes of ada")
	return f.job("operations", 1,
		open("/app/notes.html?user=ada"),
		press.repeated(3), enter.repeated(10), check.repeated(20),
		press.repeated(20).tagged("click"), enter.repeated(40).tagged("fill"), check.repeated(100).tagged("assertion"),
		see("note", "#clicks", "23 clicks"),
	)
}}

// late waits for elements that come after varying delays, so that no polling interval is favoured.
var late = &workload{"late", bothPeers, func(f *fixtures) (job, error) {
	steps := []step{open("/app/late.html")}
	for i := range 5 {
		steps = append(steps, click("Load", "#load"), see("heading", "h1", fmt.Sprint("Result ", i+1)).tagged("late"))
	}
	return f.job("late", 1, append(steps, click("Report", "#report"), see("status", "output", "Reported"))...)
}}

var roles = &workload{"roles", playwrightOnly, func(f *fixtures) (job, error) {
	var steps []step
	for _, page := range []struct{ elements, times int }{{5_000, 10}, {50_000, 2}} {
		find := step{Sentence: "row 700 can be edited", Assertion: true,
			code: "await expect(page.getByRole('button', { name: 'Edit item 700', exact: true })).toBeVisible();"}
		steps = append(steps, open(fmt.Sprint("/app/large.html?elements=", page.elements)),
			find, find.repeated(page.times).tagged(fmt.Sprint(page.elements)))
	}
	return f.job("roles", 1, steps...)
}}

// idle is made of templated steps whose code does nothing.
var idle = &workload{"idle", nil, func(f *fixtures) (job, error) {
	steps := []step{open("/app/login.html")}
	for i := range 300 {
		n := fmt.Sprint(i)
		steps = append(steps, step{Sentence: "skip row {{ vars.n }}", Vars: map[string]string{"n": n}, text: "skip row " + n, tag: "idle"})
	}
	return f.job("idle", 1, steps...)
}}

var emptyCache = &workload{"empty-cache", nil, func(f *fixtures) (job, error) {
	return f.job("empty-cache", 21, step{Sentence: "do nothing"})
}}

var crowdedCache = &workload{"crowded-cache", nil, func(f *fixtures) (job, error) {
	j, err := f.job("crowded-cache", 21, step{Sentence: "do nothing"})
	if err != nil {
		return job{}, err
	}
	return j, f.crowd(j.CacheRoot)
}}

func open(path string) step {
	return step{Sentence: "open " + path, Gesture: gesture{"open", path, ""},
		code: fmt.Sprintf("await page.goto(%q);", path)}
}

func click(name, css string) step {
	return step{Sentence: "click " + name, Gesture: gesture{"click", css, ""},
		code: fmt.Sprintf("await page.getByRole('button', { name: %q }).click();", name)}
}

func follow(name string) step {
	return step{Sentence: "follow " + name, code: fmt.Sprintf("await page.getByRole('link', { name: %q }).click();", name)}
}

func fill(label, css, text string) step {
	return step{Sentence: fmt.Sprintf("type %q into %s", text, label), Gesture: gesture{"fill", css, text},
		code: fmt.Sprintf("await page.getByLabel(%q).fill(%q);", label, text)}
}

func see(role, css, text string) step {
	return step{Sentence: fmt.Sprintf("the %s reads %q", role, text), Assertion: true, Gesture: gesture{"see", css, text},
		code: fmt.Sprintf("await expect(page.getByRole(%q)).toHaveText(%q);", role, text)}
}

func (s step) repeated(times int) step {
	s.Sentence, s.Times = fmt.Sprintf("%s, %d times", s.Sentence, times), times
	s.code = fmt.Sprintf("for (let i = 0; i < %d; i++) %s", times, s.code)
	return s
}

func (s step) tagged(tag string) step {
	s.tag = tag
	return s
}
