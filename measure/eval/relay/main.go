// Relay lets a model that has no API, only a shell, answer the command provider
// through a folder.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"regexp"
	"strconv"
	"time"
)

const usage = `usage: relay ask DIR             the provider's command: posts standard input, prints the reply
       relay next [flags] DIR    prints the pending requests, waiting for one if need be
       relay reply [flags] DIR   takes replies from standard input, then does what next does

Each reply follows a line "=== reply ID". Flags:
`

func main() {
	flags := flag.NewFlagSet("relay", flag.ExitOnError)
	flags.Usage = func() {
		fmt.Fprint(os.Stderr, usage)
		flags.PrintDefaults()
		os.Exit(2)
	}
	var p player
	flags.StringVar(&p.name, "as", "model", "the player's `name`; several players share the requests between them")
	flags.IntVar(&p.size, "bytes", 28000, "how much to print at once; one request is always printed whole")
	wait := flags.Duration("wait", 2*time.Minute, "how long to wait for a request")
	if len(os.Args) < 2 || flags.Parse(os.Args[2:]) != nil || flags.NArg() != 1 || !regexp.MustCompile(`^[\w-]+$`).MatchString(p.name) {
		flags.Usage()
	}
	p.folder = folder(flags.Arg(0))

	input := func() string {
		data, err := io.ReadAll(os.Stdin)
		check(err)
		return string(data)
	}
	check(os.MkdirAll(flags.Arg(0), 0o700))
	switch os.Args[1] {
	case "ask":
		systemBytes, _ := strconv.Atoi(os.Getenv("PRETTYPLAY_REQUEST_SYSTEM_BYTES")) // without it, all is prompt
		text := input()
		systemBytes = min(max(systemBytes, 0), len(text))
		reply, err := p.ask(context.Background(), request{text[:systemBytes], text[systemBytes:], os.Getenv("PRETTYPLAY_REQUEST_SCREENSHOT")})
		check(err)
		fmt.Print(reply)
	case "reply":
		check(p.reply(input()))
		fallthrough
	case "next":
		text, err := p.next(*wait)
		if errors.Is(err, errNothing) {
			text, err = err.Error()+"\n", nil
		}
		check(err)
		fmt.Print(text)
	default:
		flags.Usage()
	}
}

func check(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "relay:", err)
		os.Exit(1)
	}
}
