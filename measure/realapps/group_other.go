//go:build !unix

package main

import (
	"errors"
	"os"
	"os/exec"
)

func startGroup(*exec.Cmd) error { return errors.New("the apps start only on Unix") }

func killGroup(*os.Process) {}
