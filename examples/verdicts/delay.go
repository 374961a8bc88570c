package main

import (
	"errors"
	"io"
	"time"
)

// delayedConn is a connection whose incoming bytes arrive late.
type delayedConn struct {
	io.ReadWriteCloser
	late *io.PipeReader
}

func (c delayedConn) Read(p []byte) (int, error) { return c.late.Read(p) }
func (c delayedConn) Close() error               { return errors.Join(c.late.Close(), c.ReadWriteCloser.Close()) }

// delayReads acts as a long cable does: each byte is late by the latency, and the delays do not add up.
func delayReads(conn io.ReadWriteCloser, latency time.Duration) io.ReadWriteCloser {
	type chunk struct {
		bytes []byte
		due   time.Time
	}
	underWay := make(chan chunk, 1024)
	go func() {
		defer close(underWay)
		for err := error(nil); err == nil; {
			buffer := make([]byte, 16<<10)
			var n int
			if n, err = conn.Read(buffer); n > 0 {
				underWay <- chunk{buffer[:n], time.Now().Add(latency)}
			}
		}
	}()
	late, out := io.Pipe()
	go func() {
		defer out.Close()
		for c := range underWay {
			time.Sleep(time.Until(c.due))
			_, _ = out.Write(c.bytes) // fails once the reader has gone, and the rest is drained
		}
	}()
	return delayedConn{conn, late}
}
