package browser

import (
	"testing"
)

func TestSmoke(t *testing.T) {
	s := openPages(t, map[string]string{"/": `<input id=i><button onclick="o.textContent=i.value">Go</button><p id=o></p><iframe src=OTHER/f></iframe>`, "/f": `<input id=i><button onclick="o.textContent=i.value">Go</button><p id=o></p>`})
	must(t, s, act(css("input"), "fill", "hi"), act(css("button"), "click"), expect(css("#o"), "toHaveText", "hi"))
	must(t, s, act(css("iframe", "input"), "fill", "hi"), act(css("iframe", "button"), "click"), expect(css("iframe", "#o"), "toHaveText", "hi"))
	if err := s.Freeze(t.Context()); err != nil {
		t.Fatal(err)
	}
	t.Log(must(t, s, look(css("#o"), "textContent")))
	s.secrets.Add("x", "hi")
	b, err := s.Screenshot(t.Context())
	t.Log(len(b), err)
}
