package browser

// This file takes the report's views. A picture has to wait for the browser to draw, which takes
// longer than most steps. So the snapshot is taken meanwhile, and an unchanged page is not drawn again.

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/prettyplay/prettyplay/internal/op"
)

// markedPicture is a screenshot, with the [Session.pictureMark] from just before it was taken.
type markedPicture struct {
	png  []byte
	mark string
}

// View returns [Session.Screenshot] and [Session.Snapshot], or as much of them as can be had.
// With reuse, a page on which nothing has happened since the last view gets the same picture.
func (s *Session) View(ctx context.Context, mention string, reuse bool) (png []byte, snapshot string, err error) {
	s.FindCredentials(ctx)
	var taken, last markedPicture
	if reuse {
		taken.mark = s.pictureMark(ctx)
	}
	s.update(func() { last = s.lastPicture })
	var drawing sync.WaitGroup
	var pictureErr error
	if taken.mark != "" && taken.mark == last.mark {
		taken = last
	} else {
		drawing.Go(func() { taken.png, pictureErr = s.retaking(ctx, viewportOf) })
	}
	snapshot, err = s.Snapshot(ctx, mention)
	if drawing.Wait(); pictureErr != nil {
		taken.mark = ""
	}
	s.update(func() { s.lastPicture = taken })
	return taken.png, snapshot, errors.Join(pictureErr, err)
}

// pictureMark returns a text that differs once a screenshot could, or "" if that cannot be told.
func (s *Session) pictureMark(ctx context.Context) string {
	r := s.newDriver(NoAnswer).newRun(ctx, op.Op{})
	mark, _ := r.restMark(0)
	if mark == "" {
		return ""
	}
	for _, f := range slices.SortedFunc(slices.Values(r.tab.allFrames()), byID) {
		var shown string
		if r.call(f, &shown, "screenMark") != nil || shown == "" {
			return ""
		}
		mark += " " + shown
	}
	return fmt.Sprintln(mark, r.tab.id, s.secrets.JSON(), s.secrets.FoundJSON())
}
