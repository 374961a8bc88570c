//go:build !linux

package wire

import "net"

func acknowledging(conn net.Conn) net.Conn { return conn }
