package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

func socketIn(session string) string { return filepath.Join(session, "socket") }

func driverRuns(session string) bool {
	conn, err := net.Dial("unix", socketIn(session))
	if err == nil {
		conn.Close()
	}
	return err == nil
}

// driverFlags returns the folders of the app and of the session.
func driverFlags(args []string) (appDir, session string, err error) {
	flags := flag.NewFlagSet("realapps drive", flag.ExitOnError)
	root := flags.String("root", "", rootUsage)
	name := flags.String("app", "", "the app's folder in measure/realapps/apps")
	flags.StringVar(&session, "session", "", "a folder for the driver's socket and screen.png")
	_ = flags.Parse(args) // it exits on an error
	if *name == "" || session == "" {
		return "", "", errors.New("drive needs -app and -session")
	}
	repository, err := findRoot(*root)
	if err != nil {
		return "", "", err
	}
	appDir = filepath.Join(appsDir(repository), *name)
	_, err = os.Stat(filepath.Join(appDir, "start.sh"))
	return appDir, session, err
}

// driveCommand starts a driver in the background, and has it open the app.
func driveCommand(ctx context.Context, args []string) error {
	_, session, err := driverFlags(args)
	if err != nil {
		return err
	}
	if driverRuns(session) {
		return fmt.Errorf("a driver is running in %s; send it reset or quit", session)
	}
	self, err := os.Executable()
	if err := errors.Join(err, os.MkdirAll(session, 0o700)); err != nil {
		return err
	}
	log := filepath.Join(session, "driver.log")
	exited, err := spawn(exec.Command(self, append([]string{"serve"}, args...)...), log)
	if err != nil {
		return err
	}
	if err := await(ctx, exited, func() bool { return driverRuns(session) }); err != nil {
		return fmt.Errorf("the driver did not start: %w\n%s", err, tail(log))
	}
	if err := send(ctx, session, []string{"reset"}); err != nil {
		return errors.Join(err, send(ctx, session, []string{"quit"}))
	}
	return nil
}

// byCommand has the driver perform the lines of its arguments.
func byCommand(ctx context.Context, args []string) error {
	flags := flag.NewFlagSet("realapps by", flag.ExitOnError)
	session := flags.String("session", "", "the folder that drive was given")
	_ = flags.Parse(args) // it exits on an error
	if *session == "" {
		return errors.New("by needs -session")
	}
	var lines []string
	for line := range strings.Lines(strings.Join(flags.Args(), "\n")) {
		if line = strings.TrimPrefix(strings.TrimSpace(line), "by "); line != "" {
			lines = append(lines, line)
		}
	}
	return send(ctx, *session, lines)
}

func send(ctx context.Context, session string, lines []string) error {
	conn, err := net.Dial("unix", socketIn(session))
	if err != nil {
		return fmt.Errorf("no driver is running in %s; start one with drive: %w", session, err)
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { conn.Close() })()
	var r reply
	if err := errors.Join(json.NewEncoder(conn).Encode(lines), json.NewDecoder(conn).Decode(&r)); err != nil {
		return err
	}
	for _, line := range r.Lines {
		fmt.Println(line)
	}
	if r.Error != "" {
		return errors.New(r.Error)
	}
	return nil
}
