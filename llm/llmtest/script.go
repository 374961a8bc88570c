// Package llmtest stands in for a model in tests.
//
// A [Script] gives set answers, by task and in order:
//
//	model := llmtest.New().
//		Reply(llm.Generate, "async function step({ page }) { await page.reload(); }").
//		Always(llm.Review, `{"findings": []}`)
//	play := prettyplay.New(t, prettyplay.WithProvider(model))
//
// [Record] writes a real model's answers to a file, and [Replay] gives them again.
package llmtest

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/prettyplay/prettyplay/llm"
)

// Script is a provider that answers each task from a queue of its own. A request
// that finds its queue empty gets an error. The zero value is an empty script. It
// is safe for concurrent use.
type Script struct {
	mu       sync.Mutex
	queues   map[llm.Task][]turn
	always   map[llm.Task]string
	requests []llm.Request
}

type turn struct {
	text string
	err  error
	hang bool
}

// New returns an empty script.
func New() *Script { return &Script{} }

// Reply queues one reply to task for each text.
func (s *Script) Reply(task llm.Task, texts ...string) *Script {
	for _, text := range texts {
		s.queue(task, turn{text: text})
	}
	return s
}

// Fail queues an error. Only an [*llm.TemporaryError] is retried.
func (s *Script) Fail(task llm.Task, err error) *Script { return s.queue(task, turn{err: err}) }

// Hang queues a request that waits until its context ends.
func (s *Script) Hang(task llm.Task) *Script { return s.queue(task, turn{hang: true}) }

func (s *Script) queue(task llm.Task, t turn) *Script {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.queues == nil {
		s.queues = map[llm.Task][]turn{}
	}
	s.queues[task] = append(s.queues[task], t)
	return s
}

// Always sets the reply to task for whenever its queue is empty.
func (s *Script) Always(task llm.Task, text string) *Script {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.always == nil {
		s.always = map[llm.Task]string{}
	}
	s.always[task] = text
	return s
}

// Requests returns the requests so far, in order: all, or those of the given tasks.
func (s *Script) Requests(tasks ...llm.Task) []llm.Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.requests), func(req llm.Request) bool {
		return len(tasks) > 0 && !slices.Contains(tasks, req.Task)
	})
}

// Unused returns how many queued answers have not been asked for.
func (s *Script) Unused() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	n := 0
	for _, queue := range s.queues {
		n += len(queue)
	}
	return n
}

// Complete implements [llm.Provider].
func (s *Script) Complete(ctx context.Context, req llm.Request) (llm.Response, error) {
	t := s.take(req)
	if t.hang {
		<-ctx.Done()
		return llm.Response{}, ctx.Err()
	}
	return llm.Response{Text: t.text}, t.err
}

func (s *Script) take(req llm.Request) turn {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests = append(s.requests, req)
	if queue := s.queues[req.Task]; len(queue) > 0 {
		s.queues[req.Task] = queue[1:]
		return queue[0]
	}
	if text, ok := s.always[req.Task]; ok {
		return turn{text: text}
	}
	return turn{err: fmt.Errorf("llmtest: the script has no %s reply left for %q; add one with Reply or Always", req.Task, req.Sentence)}
}
