package browser

import (
	"errors"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
	"github.com/prettyplay/prettyplay/internal/op"
)

// chooser is the input that opened a file chooser.
type chooser struct {
	frame *frame
	keep  func() protocol.Reply[int]
}

func (t *tab) onFileChooser(e protocol.FileChooserOpened) {
	if f := t.frameShowing(e.Frame); f != nil {
		id := t.s.nextID()
		if t.emit("filechooser", op.FileChooser{ID: id, Multiple: e.Multiple}) != nil {
			t.s.choosers[id] = chooser{f, e.Keep}
		}
	}
}

func (r *run) setInputFiles() (any, error) {
	o, err := r.retry(func() (outcome, error) { return r.ask(allWork, "findFileInput") })
	element, err := valueOf[int](o, err)
	if err != nil {
		return nil, err
	}
	return nil, r.upload(o.at.frame, element, arg[[]op.File](r, 0))
}

func (r *run) chooseFiles() (any, error) {
	r.s.mu.Lock()
	c := r.s.choosers[arg[op.FileChooser](r, 0).ID]
	r.s.mu.Unlock()
	element, err := 0, protocol.ErrGone
	if c.frame != nil {
		element, err = awaitReply(r.ctx, r.tab, c.keep(), r.answerBy())
	}
	if errors.Is(err, protocol.ErrGone) {
		return nil, r.fail(op.NotFound, "the input that opened the file chooser is gone")
	} else if err != nil {
		return nil, err
	}
	return nil, r.upload(c.frame, element, arg[[]op.File](r, 1))
}

// upload gives files to a kept input. They travel by content, so the browser may be on another machine.
func (r *run) upload(f *frame, element int, files []op.File) error {
	r.noteInput()
	if len(files) > 0 && strings.Contains(files[0].Name, "/") {
		return r.uploadFolder(f, element, files)
	}
	return r.handOver(f, "setFiles", element, files)
}

// handOver retries an in-page method in f, without waiting for the app's pending work.
func (r *run) handOver(f *frame, method string, args ...any) error {
	_, err := r.retry(func() (outcome, error) {
		o, err := r.askAt(place{frame: f}, question{Method: method, Args: args, Wait: true})
		if errors.Is(err, protocol.ErrGone) { // the page has taken the files and moved on
			return outcome{}, nil
		}
		return o, err
	})
	return err
}

// uploadFolder goes through the browser's disk, because a script cannot give a file its path within a folder.
func (r *run) uploadFolder(f *frame, element int, files []op.File) error {
	if r.s.browser.process == nil {
		return r.fail(op.Refused, "a remote browser (browser.endpoint) can be sent files but not a folder")
	}
	if err := r.handOver(f, "expectFolder", element); err != nil {
		return err
	}
	copies, err := writeFolder(r.s.browser.process.Scratch(), files)
	if err != nil {
		return r.fail(op.Refused, "cannot copy the folder for the browser: %v", err)
	}
	name, _, _ := strings.Cut(files[0].Name, "/")
	if err := r.await(f.doc.SetFiles(element, []string{filepath.Join(copies, name)})); err != nil {
		return err
	}
	return r.handOver(f, "tookFolder")
}

// writeFolder writes files under a new folder in dir, which their names cannot leave.
func writeFolder(dir string, files []op.File) (string, error) {
	dir, err := os.MkdirTemp(dir, "upload")
	if err != nil {
		return "", err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return "", err
	}
	defer root.Close()
	for _, file := range files {
		if err := errors.Join(root.MkdirAll(path.Dir(file.Name), 0o700), root.WriteFile(file.Name, file.Data, 0o600)); err != nil {
			return "", err
		}
	}
	return dir, nil
}
