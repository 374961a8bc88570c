package main

import "os/exec"

func leaveRoot(*exec.Cmd) error { return nil }
