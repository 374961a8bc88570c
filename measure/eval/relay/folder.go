package main

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const pause = 100 * time.Millisecond

var (
	errNothing  = errors.New("no request is pending")
	replyMarker = regexp.MustCompile(`(?m)^=== reply (\d+)[ \t\r]*$`)
)

// folder holds, for request N: N.lock, which its asker holds while it waits;
// N.request; N.player, which names who took it; and N.reply.
type folder string

type request struct{ System, Prompt, Screenshot string }

func (f folder) path(name, kind string) string { return filepath.Join(string(f), name+"."+kind) }

func (f folder) has(name, kind string) bool {
	_, err := os.Stat(f.path(name, kind))
	return err == nil
}

// create makes a file, whole at once, and fails with fs.ErrExist if it is there.
func (f folder) create(name, kind, content string) error {
	draft, err := os.CreateTemp(string(f), "draft")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = draft.WriteString(content)
	if err = errors.Join(err, draft.Close()); err != nil {
		return err
	}
	return os.Link(draft.Name(), f.path(name, kind))
}

func (f folder) ask(ctx context.Context, req request) (string, error) {
	var id string
	for n := 1; id == ""; n++ {
		if name := strconv.Itoa(n); !f.has(name, "lock") {
			if err := f.create(name, "lock", ""); err == nil {
				id = name
			} else if !errors.Is(err, fs.ErrExist) {
				return "", err
			}
		}
	}
	// A lock ends with its process, so a request that timed out is not shown.
	waiting := flock.New(f.path(id, "lock"))
	defer waiting.Close()
	data, err := json.Marshal(req)
	if err = errors.Join(err, waiting.Lock(), f.create(id, "request", string(data))); err != nil {
		return "", err
	}
	for !f.has(id, "reply") {
		select {
		case <-ctx.Done():
			return "", ctx.Err()
		case <-time.After(pause):
		}
	}
	reply, err := os.ReadFile(f.path(id, "reply"))
	return string(reply), err
}

func (f folder) pending(id string) bool {
	if !f.has(id, "request") || f.has(id, "reply") {
		return false
	}
	probe := flock.New(f.path(id, "lock"))
	defer probe.Close()
	free, err := probe.TryRLock()
	return err == nil && !free
}

// player is one who plays the model.
type player struct {
	folder
	name string
	size int
}

func (p player) reply(text string) error {
	markers := replyMarker.FindAllStringSubmatchIndex(text, -1)
	if len(markers) == 0 {
		return errors.New(`no reply was found; each follows a line "=== reply ID"`)
	}
	var problems error
	for i, m := range markers {
		id, end := text[m[2]:m[3]], len(text)
		if i+1 < len(markers) {
			end = markers[i+1][0]
		}
		if !p.pending(id) {
			problems = errors.Join(problems, fmt.Errorf("request %s is not waiting for a reply; any others were delivered", id))
			continue
		}
		problems = errors.Join(problems, p.create(id, "reply", strings.TrimSpace(text[m[1]:end])+"\n"))
	}
	return problems
}

// next takes as many pending requests as fit and returns them as text. Those
// that this player took before and left unanswered come again.
func (p player) next(wait time.Duration) (string, error) {
	for deadline := time.Now().Add(wait); ; time.Sleep(pause) {
		var out strings.Builder
		for n := 1; p.has(strconv.Itoa(n), "lock"); n++ {
			if id := strconv.Itoa(n); p.pending(id) {
				if err := p.show(&out, id); err != nil {
					return "", err
				}
			}
		}
		if out.Len() > 0 {
			return out.String(), nil
		}
		if time.Now().After(deadline) {
			return "", errNothing
		}
	}
}

func (p player) show(out *strings.Builder, id string) error {
	var req request
	data, err := os.ReadFile(p.path(id, "request"))
	if err = errors.Join(err, json.Unmarshal(data, &req)); err != nil {
		return err
	}
	system := fmt.Sprintf("%.3x", sha256.Sum256([]byte(req.System)))
	text := fmt.Sprintf("=== request %s, under system prompt %s\n%s\n\n", id, system, strings.TrimSpace(req.Prompt))
	if req.Screenshot != "" {
		text += "The screenshot is " + req.Screenshot + "\n\n"
	}
	seen := "seen-by-" + p.name
	if !p.has(system, seen) {
		text = fmt.Sprintf("=== system prompt %s (shown once)\n%s\n\n%s", system, req.System, text)
	}
	if out.Len() > 0 && out.Len()+len(text) > p.size {
		return nil
	}

	if err := p.create(id, "player", p.name); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	if taker, err := os.ReadFile(p.path(id, "player")); err != nil || string(taker) != p.name {
		return err
	}
	out.WriteString(text)
	return os.WriteFile(p.path(system, seen), nil, 0o600)
}
