package wire

import (
	"net"
	"syscall"
)

// acknowledging makes a TCP connection send its ACKs at once. Firefox holds a small message back until
// the previous one is acknowledged, and Linux delays that by 40 ms.
func acknowledging(conn net.Conn) net.Conn {
	if tcp, ok := conn.(*net.TCPConn); ok {
		if raw, err := tcp.SyscallConn(); err == nil {
			return quickAck{conn, raw}
		}
	}
	return conn
}

type quickAck struct {
	net.Conn
	raw syscall.RawConn
}

// Read sets the option each time, since the system soon clears it.
func (c quickAck) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	_ = c.raw.Control(func(fd uintptr) { _ = syscall.SetsockoptInt(int(fd), syscall.IPPROTO_TCP, syscall.TCP_QUICKACK, 1) })
	return n, err
}
