// Package scripts holds the tests of the shell scripts here and of the commands in the manual.
package scripts
