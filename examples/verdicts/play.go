package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/examples/shop/flows"
)

// workspace holds one app's step files and the record of their generation.
type workspace struct {
	module     string // the repository's root
	dir        string
	parallel   int
	timeout    time.Duration
	handlerFor func(trial) http.Handler
}

func (w workspace) serve(t trial) *httptest.Server { return httptest.NewServer(w.handlerFor(t)) }

func (w workspace) steps() string { return filepath.Join(w.dir, "steps") }

// generate writes a flow's step files on a healthy app.
func (w workspace) generate(t trial) error {
	return w.run(t, w.steps(), prettyplay.WithStrict(false), prettyplay.WithSetting("report_dir", filepath.Join(w.dir, "report")))
}

// play takes the harder case each time: a healthy app must pass without a
// heal, and a broken one must fail although it may be healed.
func (w workspace) play(t trial) (verdict, error) {
	steps, err := os.MkdirTemp(w.dir, "copy")
	if err != nil {
		return verdict{}, err
	}
	if err := os.CopyFS(filepath.Join(steps, t.flow.Name), os.DirFS(filepath.Join(w.steps(), t.flow.Name))); err != nil {
		return verdict{}, err
	}
	err = w.run(t, steps, prettyplay.WithStrict(t.defect == ""))
	switch {
	case err == nil:
		return verdict{t, ""}, nil
	case t.defect == "", errors.Is(err, prettyplay.ErrProductDefect), errors.Is(err, prettyplay.ErrIncurable):
		return verdict{t, err.Error()}, nil
	}
	return verdict{}, fmt.Errorf("%s got no verdict: %w", t, err)
}

func (w workspace) run(t trial, steps string, options ...prettyplay.Option) error {
	server := w.serve(t)
	defer server.Close()
	s, err := prettyplay.Open(t.flow.Name, slices.Concat(options, []prettyplay.Option{
		prettyplay.WithAppURL(server.URL), prettyplay.WithCacheRoot(steps), prettyplay.WithSecrets(flows.Secrets), prettyplay.WithLogger(nil),
		prettyplay.WithSetting("provider", "builtin"), prettyplay.WithSetting("upload_root", filepath.Join(w.module, "examples/shop/testdata")),
		prettyplay.WithSetting("action_timeout", w.timeout), prettyplay.WithSetting("expect_timeout", w.timeout),
	})...)
	if err != nil {
		return err
	}
	return errors.Join(t.flow.Try(context.Background(), s), s.Close())
}

// playAll runs a few trials at a time, since most of a trial is waiting.
func (w workspace) playAll(list []trial) ([]verdict, error) {
	verdicts := make([]verdict, len(list))
	var running errgroup.Group
	running.SetLimit(w.parallel)
	for i, t := range list {
		running.Go(func() (err error) {
			verdicts[i], err = w.play(t)
			return err
		})
	}
	return verdicts, running.Wait()
}
