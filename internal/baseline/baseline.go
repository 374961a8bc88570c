// Package baseline carries out toHaveScreenshot: it compares the page's picture with
// the one beside the step's file. docs/internals/pictures.md has the rules.
//
// A step saves a baseline only where there is none. A picture that differs becomes
// a [Change], and replaces the baseline only when a person approves it.
package baseline

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/internal/op"
)

const (
	// pause is the time between two pictures. If they are alike, the page counts as still.
	pause = 200 * time.Millisecond
	// leastPictures is how many pictures are taken before a check times out, however slow the machine.
	leastPictures = 3
)

// Checks are the comparisons of one step. The zero value is ready.
type Checks struct {
	mu      sync.Mutex
	first   map[string]Change // by call: pictures that have no baseline yet
	changed *Change
}

// Place says where a step's baselines are.
type Place struct {
	StepFile string
	// Use counts the uses of the sentence in the test, each of which has pictures of its own.
	Use int
	// Strict makes a missing baseline a failure.
	Strict bool
}

// Driver returns a driver for one run of the step's code, that answers its toHaveScreenshot and passes the rest on.
func (c *Checks) Driver(next op.Driver, at Place) op.Driver {
	return &driver{Driver: next, checks: c, at: at}
}

type driver struct {
	op.Driver
	checks  *Checks
	at      Place
	unnamed []string // the calls with no name so far; guarded by the mu of checks
}

func (d *driver) Start(ctx context.Context, o op.Op) func() (any, error) {
	if o.Meaning().Topic != op.Looks {
		return d.Driver.Start(ctx, o)
	}
	prefix, done := d.prefix(o), make(chan error, 1)
	go func() { done <- d.check(ctx, o, prefix) }()
	return func() (any, error) { return nil, <-done }
}

// prefix starts a baseline's file name, such as "use2.call2.". It is empty for the first unnamed call of the first use.
func (d *driver) prefix(o op.Op) string {
	d.checks.mu.Lock()
	defer d.checks.mu.Unlock()
	var parts []string
	if d.at.Use > 1 {
		parts = append(parts, "use"+strconv.Itoa(d.at.Use))
	}
	if len(o.Args) > 0 {
		parts = append(parts, cache.Folder(strings.TrimSuffix(fmt.Sprint(o.Args[0]), ".png")))
	} else {
		if !slices.Contains(d.unnamed, o.String()) {
			d.unnamed = append(d.unnamed, o.String())
		}
		if n := slices.Index(d.unnamed, o.String()) + 1; n > 1 {
			parts = append(parts, "call"+strconv.Itoa(n))
		}
	}
	return strings.Join(append(parts, ""), ".")
}

// check takes pictures until one is like the baseline or, if there is none, until two are alike.
func (d *driver) check(ctx context.Context, o op.Op, prefix string) error {
	threshold, given := o.Options["threshold"].(float64)
	if !given {
		threshold = defaultThreshold
	}
	deadline := time.Now().Add(o.Timeout)
	var saved stored
	var last *image.NRGBA
	for taken := 1; ; taken++ {
		now, err := d.take(ctx, o, deadline)
		if err != nil {
			return err
		}
		if file := cache.Baseline(d.at.StepFile, prefix+now.Screen); file != saved.file {
			saved = load(file)
			withdraw(file)
		}
		var diff, motion difference
		if saved.err == nil {
			if diff = compare(saved.picture, now.Image, threshold); diff.allowedBy(o) {
				d.checks.note(o, nil, nil)
				return nil
			}
		}
		if last != nil {
			motion = compare(last, now.Image, threshold)
		}
		still, late := last != nil && motion.allowedBy(o), taken >= leastPictures && time.Now().After(deadline)
		blank := len(o.Locator) == 0 && isBlank(now.Image)
		if late || still && saved.err != nil && !blank {
			return d.conclude(o, saved, now.Image, diff, map[bool]*difference{false: &motion}[still], blank)
		}
		last = now.Image
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return fmt.Errorf("%s: %w", o, context.Cause(ctx))
		}
	}
}

func (d *driver) take(ctx context.Context, o op.Op, deadline time.Time) (op.Picture, error) {
	take := op.Op{Method: "picture", Class: op.Read, Tab: o.Tab, Locator: o.Locator, Options: o.Options, Timeout: max(time.Until(deadline), o.Timeout/2)}
	result, err := op.Do(ctx, d.Driver, take)
	if failed, ok := errors.AsType[*op.Error](err); ok {
		failed.Message = strings.Replace(failed.Message, take.String(), o.String(), 1)
	}
	picture, _ := result.(op.Picture)
	return picture, err
}

// conclude ends a check whose last picture matches no baseline. motion is its difference from the picture before, or nil if still.
func (d *driver) conclude(o op.Op, saved stored, now *image.NRGBA, diff difference, motion *difference, blank bool) error {
	change := &Change{File: saved.file, Before: saved.data, After: encode(now), Difference: encode(diff.marked), Unfit: motion != nil || blank}
	failed := &op.Error{Cause: op.Changed}
	fail := func(format string, args ...any) error {
		failed.Message = o.String() + ": " + fmt.Sprintf(format, args...)
		d.checks.note(o, nil, change)
		return failed
	}
	missing := errors.Is(saved.err, fs.ErrNotExist)
	_, variant, _ := cache.StepOf(saved.file)
	switch {
	case missing && d.at.Strict:
		failed.Cause = op.NoBaseline
		return fail("the step has no baseline for %s, and strict mode saves none", variant)
	case saved.err != nil && !missing:
		failed.Cause = op.NoBaseline
		return fail("the baseline for %s cannot be read: %v", variant, saved.err)
	case motion != nil:
		if missing {
			change.Difference = encode(motion.marked)
		}
		return fail("it keeps changing: from one picture to the next, %s", motion)
	case blank:
		return fail("the page is blank")
	case missing:
		d.checks.note(o, change, nil)
		return nil
	}
	return fail("%s", diff)
}

// note keeps the outcome of a call's latest check.
func (c *Checks) note(o op.Op, first, changed *Change) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.changed = changed
	delete(c.first, o.String())
	if first != nil {
		if c.first == nil {
			c.first = map[string]Change{}
		}
		c.first[o.String()] = *first
	}
}

// Changed returns the pictures of the step's last comparison, if that failed.
func (c *Checks) Changed() *Change {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.changed
}

// Save writes the baseline of a call that had none, once its step has passed. It returns the file, or "" if it wrote nothing.
func (c *Checks) Save(call op.Op) (file string, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	first, ok := c.first[call.String()]
	if !ok {
		return "", nil
	}
	delete(c.first, call.String())
	if err = first.Apply(first.File); errors.Is(err, ErrOvertaken) { // by another test of the same shared flow
		return "", nil
	}
	return first.File, err
}

// stored is a baseline as it was read.
type stored struct {
	file    string
	data    []byte
	picture *image.NRGBA
	err     error
}

func load(file string) stored {
	s := stored{file: file}
	if s.data, s.err = os.ReadFile(file); s.err == nil {
		s.picture, s.err = decode(s.data)
	}
	return s
}
