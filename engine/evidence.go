package engine

// This file keeps pictures of the page.

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/prettyplay/prettyplay/internal/failure"
)

// evidenceTime bounds the taking of a picture, which must not hold up a failure.
const evidenceTime = 5 * time.Second

func (s *Step) attach(ctx context.Context) {
	if s.cfg.Attach == nil {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, evidenceTime)
	defer cancel()
	if png, err := s.page.live().Screenshot(ctx); err == nil {
		s.cfg.Attach(s.number, png, "")
	}
}

// keepEvidence leaves a screenshot and a snapshot of the page that a step failed on.
func (s *Step) keepEvidence(ctx context.Context, failed *failure.StepError) {
	session := s.page.live()
	if session == nil || ctx.Err() != nil || errors.Is(failed, failure.ErrBrowser) || errors.Is(failed, failure.ErrAuthoring) && s.file == "" {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, evidenceTime)
	defer cancel()
	png, err := session.Screenshot(ctx)
	snapshot, snapshotErr := session.Snapshot(ctx, s.prepared.Instruction)
	snapshot = s.cfg.Hide.Redact(snapshot)
	if s.cfg.Attach != nil {
		s.cfg.Attach(s.number, png, snapshot)
	}
	if err = errors.Join(err, snapshotErr); err == nil {
		failed.Evidence, err = writeEvidence(png, snapshot)
	}
	if err != nil {
		s.warn("no screenshot was kept: %v", err)
	}
}

func writeEvidence(png []byte, snapshot string) (string, error) {
	dir, err := os.MkdirTemp("", "prettyplay-failure-")
	if err != nil {
		return "", err
	}
	screenshot := filepath.Join(dir, "screenshot.png")
	err = errors.Join(os.WriteFile(screenshot, png, 0o600), os.WriteFile(filepath.Join(dir, "snapshot.txt"), []byte(snapshot), 0o600))
	if err != nil {
		return "", err
	}
	return dir, nil
}
