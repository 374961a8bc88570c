package cache

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAddress(t *testing.T) {
	pay := Address("T", Action, "click Café")
	assert.Equal(t, pay, Address("T", Action, " click Cafe\u0301\n"))
	for reason, other := range map[string]string{
		"key":         Address("t", Action, "click Café"),
		"type":        Address("T", Assertion, "click Café"),
		"case":        Address("T", Action, "click café"),
		"inner space": Address("T", Action, "click  Café"),
	} {
		assert.NotEqual(t, pay, other, reason)
	}
}

func TestFolder(t *testing.T) {
	for key, want := range map[string]string{
		"TestA/sub-test_1": "TestA_sub-test_1",
		"a / b":            "a_b",
		"../../etc":        "_etc",
		"..":               "_",
		`C:\Windows`:       "C_Windows",
		"Тест":             "_",
		"nul":              "nul_",
		"COM1":             "COM1_",
		"con.txt":          "con_txt",
		"console":          "console",
	} {
		assert.Equal(t, want, Folder(key), key)
	}
	long := strings.Repeat("x", 5000)
	assert.Len(t, Folder(long), maxFolder)
	assert.NotEqual(t, Folder(long+"a"), Folder(long+"b"))
}
