package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// A driver that is forgotten ends by itself.
const idleLimit = 30 * time.Minute

// reply is all that a writer is told. It holds nothing of the DOM or of the resolver.
type reply struct {
	Lines []string
	Error string
}

// driver performs by lines for a writer who sees only screenshots.
type driver struct {
	app     app
	session string
	visit   *visit
	done    bool
}

// serveCommand is the process that drive leaves in the background.
func serveCommand(ctx context.Context, args []string) error {
	appDir, session, err := driverFlags(args)
	if err != nil {
		return err
	}
	if session, err = filepath.Abs(session); err != nil {
		return err
	}
	return (&driver{app: scripted(appDir), session: session}).serve(ctx)
}

func (d *driver) serve(ctx context.Context) error {
	_ = os.Remove(socketIn(d.session)) // one that a killed driver left
	listener, err := net.Listen("unix", socketIn(d.session))
	if err != nil {
		return err
	}
	defer listener.Close()
	defer context.AfterFunc(ctx, func() { listener.Close() })()
	defer d.leave()
	for !d.done {
		idle := time.AfterFunc(idleLimit, func() { listener.Close() })
		conn, err := listener.Accept()
		idle.Stop()
		if err != nil {
			return err
		}
		var lines []string
		if json.NewDecoder(conn).Decode(&lines) == nil {
			_ = json.NewEncoder(conn).Encode(d.answer(ctx, lines)) // the client may have left
		}
		conn.Close()
	}
	return nil
}

func (d *driver) leave() {
	if d.visit != nil {
		d.visit.close()
		d.visit = nil
	}
}

// answer performs lines up to the first that fails, and saves the screen.
func (d *driver) answer(ctx context.Context, lines []string) (r reply) {
	var err error
	for i := 0; i < len(lines) && err == nil && !d.done; i++ {
		if lines[i] == "shot" {
			err = d.shoot(&r, fmt.Sprintf("shot-%d.png", i+1))
		} else {
			err = d.perform(ctx, lines[i])
		}
	}
	if d.visit != nil {
		err = errors.Join(err, d.shoot(&r, "screen.png"))
	}
	if err != nil {
		r.Error = err.Error()
	}
	return r
}

var errNoApp = errors.New("the app is not running; send reset")

func (d *driver) perform(ctx context.Context, line string) (err error) {
	switch line {
	case "quit":
		d.leave()
		d.done = true
		return nil
	case "reset":
		d.leave()
		if d.visit, err = begin(ctx, d.app, defaultTimeout); err != nil {
			return err
		}
		line = "open /"
	}
	if d.visit == nil {
		return errNoApp
	}
	eraseOptions(d.visit.page)
	point, lists := strings.CutPrefix(line, "options ")
	if lists {
		line = "hover " + point
	}
	g, err := parseGesture(line)
	switch {
	case err != nil:
		return err
	case lists:
		return drawOptions(d.visit.page, g)
	}
	return d.visit.gesture(g, shortQuiet)
}

func (d *driver) shoot(r *reply, name string) error {
	if d.visit == nil {
		return errNoApp
	}
	d.visit.settle(longQuiet - shortQuiet)
	path := filepath.Join(d.session, name)
	if err := d.visit.scenario.SaveScreenshot(path); err != nil {
		return err
	}
	eraseOptions(d.visit.page)
	r.Lines = append(r.Lines, d.visit.watcher.takeUnseen()...)
	if info, err := d.visit.page.Info(); err == nil {
		r.Lines = append(r.Lines, "address bar: "+strings.TrimPrefix(info.URL, d.visit.url))
	}
	r.Lines = append(r.Lines, path)
	return nil
}
