package browser

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/prettyplay/prettyplay/internal/op"
)

func TestUploadingAFolder(t *testing.T) {
	chromiumOnly(t, "a folder is refused")
	s := open(t, `<input id=plain type=file><p id=o></p>
		<input id=folder type=file webkitdirectory onchange="o.textContent = [...files].map(f => f.webkitRelativePath + ':' + f.size).sort()">`)
	album := []op.File{{Name: "album/a.txt", Data: []byte("one")}, {Name: "album/old/b.txt"}}
	assert.Equal(t, "album/a.txt:3,album/old/b.txt:0", must(t, s, act(css("#folder"), "setInputFiles", album), look(css("#o"), "textContent")))
	assert.Contains(t, mustFail(t, s, act(css("#plain"), "setInputFiles", album)).Message, "takes no folder")
	assert.Contains(t, mustFail(t, s, act(css("#folder"), "setInputFiles", []op.File{{Name: "a.txt"}})).Message, "takes a folder")
	assert.Equal(t, op.Refused, mustFail(t, s, act(css("#folder"), "setInputFiles", []op.File{{Name: "../out.txt"}})).Cause)
}
