package llmtest_test

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/prettyplay/prettyplay/llm"
	"github.com/prettyplay/prettyplay/llm/llmtest"
)

func ExampleScript() {
	model := llmtest.New().
		Fail(llm.Generate, errors.New("down")).
		Reply(llm.Generate, "code").
		Always(llm.Review, `{"findings": []}`)

	for _, task := range []llm.Task{llm.Review, llm.Generate, llm.Generate, llm.Generate} {
		resp, err := model.Complete(context.Background(), llm.Request{Task: task, Sentence: "pay"})
		fmt.Printf("%q %v\n", resp.Text, err)
	}
	fmt.Println(len(model.Requests()), len(model.Requests(llm.Review)))
	// Output:
	// "{\"findings\": []}" <nil>
	// "" down
	// "code" <nil>
	// "" llmtest: the script has no generate reply left for "pay"; add one with Reply or Always
	// 4 1
}

func TestHang(t *testing.T) {
	model := new(llmtest.Script).Hang(llm.Classify).Reply(llm.Classify, "a", "b")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := model.Complete(ctx, llm.Request{Task: llm.Classify})
	assert.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, 2, model.Unused())
}
