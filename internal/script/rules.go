package script

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"mime"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/prettyplay/prettyplay/internal/clip"
	"github.com/prettyplay/prettyplay/internal/op"
)

// This file has the rules in which the language is stricter than Playwright.

// checkAgainst applies the rules that need the settings or the sentence, but no page.
func (p *Program) checkAgainst(env Env) *fault {
	step := p.stepFor(env.Use)
	for _, n := range p.named {
		if _, ok := env.values(n.in)[n.text]; !ok && n.step == step {
			return &fault{unknownValue(n.in, n.text, env.values(n.in)), n.line}
		}
	}
	app, err := resolve(env.Settings.AppURL, "")
	if err != nil {
		return nil
	}
	// A host without a port is also a word that pages show, so it takes the scheme to make it an origin.
	own := app.origin()
	if app.Port() != "" {
		own = app.Host()
	}
	for _, l := range p.literals {
		if containsHost(strings.ToLower(strings.ReplaceAll(l.text, `\`, "")), own) {
			return &fault{wrongf("the code contains the app's own origin, which differs from run to run; " +
				"write the path alone, such as '/cart', which resolves against app_url"), l.line}
		}
	}
	return nil
}

// containsHost reports whether text has name other than as part of a longer one.
func containsHost(text, name string) bool {
	const before, after = `(^|[^\w.@-])`, `($|[^\w@.:-]|[.:]($|\W))`
	// Every literal of every run comes here, and hardly any has the name.
	return name != "" && strings.Contains(text, name) && regexp.MustCompile(before+regexp.QuoteMeta(name)+after).MatchString(text)
}

// unsent traces an operation that fails before it reaches the driver, and returns its error.
func (c *call) unsent(o op.Op, cause op.Cause, reason string) error {
	err := c.hideError(&op.Error{Cause: cause, Message: clip.Bytes(o.String(), 300) + ": " + reason})
	c.record(Call{Op: o, Line: c.line, Err: err}).ended = true
	return err
}

// refuse ends the run. The code cannot catch its way past a rule.
func (c *call) refuse(o op.Op, format string, args ...any) {
	c.abortAt(fault{c.unsent(o, op.Refused, fmt.Sprintf(format, args...)), c.line})
}

func (c *call) permit(o op.Op) {
	if !o.Understood() && c.m != readWidget {
		c.refuse(o, "its row in the table of methods does not say in full what it means")
	}
	if c.env.Assertion && (o.Class == op.Input || o.Class == op.Navigation) {
		c.refuse(o, "an assertion may look and scroll, but %s is refused; make it a step of its own", o.Class)
	}
}

func (c *call) goTo() goja.Value {
	o, s := c.op(), c.env.Settings
	c.permit(o)
	target, err := resolve(c.args[0].(string), s.AppURL)
	if err != nil {
		return c.throw(c.unsent(o, op.Invalid, err.Error()))
	}
	if !target.isWeb() {
		c.refuse(o, "goto takes http and https only")
	}
	if app, err := resolve(s.AppURL, ""); err == nil && app.origin() != target.origin() && !c.env.allows(target) {
		c.refuse(o, "%s is not the app's origin; name it in the sentence or in allowed_origins", target.origin())
	}
	o.Args = []any{target.String()}
	return c.send(o)
}

var urlInText = regexp.MustCompile(`(?i)https?://[^\s/?#"'<>,;()` + "`“”‘’]+")

// allows reports whether the settings or the sentence, params included, name target's origin.
func (e Env) allows(target *address) bool {
	if slices.Contains(e.Settings.AllowedOrigins, target.origin()) {
		return true
	}
	text := strings.Join(append(slices.Collect(maps.Values(e.Params)), e.Sentence), " ")
	for _, url := range urlInText.FindAllString(text, -1) {
		if named, err := resolve(strings.TrimRight(url, ".!:"), ""); err == nil && named.origin() == target.origin() {
			return true
		}
	}
	// "open example.org" names it too, but "open admin" does not name http://admin.
	return strings.ContainsAny(target.Host(), ".:") && containsHost(strings.ToLower(urlInText.ReplaceAllString(text, " ")), target.Host())
}

// upload is setInputFiles and filechooser.setFiles.
func (c *call) upload() goja.Value {
	o := c.op()
	c.permit(o)
	paths, ok := c.args[0].([]any)
	if !ok {
		paths = c.args[:1]
	}
	files, room := []op.File{}, int64(maxUpload)
	for _, path := range paths {
		file, err := readUpload(c.env.Settings.UploadRoot, path.(string), room)
		if err != nil {
			c.refuse(o, "%v; uploads are files under upload_root (%s), named by their path from there", err, c.env.Settings.UploadRoot)
		}
		files, room = append(files, file), room-int64(len(file.Data))
	}
	o.Args[len(o.Args)-1] = files
	return c.send(o)
}

func readUpload(dir, path string, room int64) (op.File, error) {
	if inside, err := filepath.Rel(dir, path); err == nil && filepath.IsAbs(path) {
		path = inside
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return op.File{}, err
	}
	defer root.Close()
	// Opening a named pipe would block, so look first.
	switch info, err := root.Stat(path); {
	case err != nil:
		return op.File{}, fmt.Errorf("cannot read %s: %w", op.Quote(clip.Bytes(path, 200)), errors.Unwrap(err))
	case !info.Mode().IsRegular():
		return op.File{}, fmt.Errorf("%s is not a file", op.Quote(path))
	case info.Size() > room:
		return op.File{}, fmt.Errorf("%s takes the upload past its limit of %d MB", op.Quote(path), maxUpload>>20)
	}
	content, err := root.ReadFile(path)
	mediaType, _, _ := strings.Cut(mime.TypeByExtension(filepath.Ext(path)), ";")
	return op.File{Name: filepath.Base(path), MIMEType: cmp.Or(mediaType, "application/octet-stream"), Data: content}, err
}
