// Package adviser puts questions about a step to the model. Each takes a [Brief]
// and returns the reply as a value. An opinion can stop a step, but never passes one.
package adviser

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/model"
	"github.com/prettyplay/prettyplay/llm"
)

func ask(ctx context.Context, m *model.Client, task llm.Task, b Brief) (string, error) {
	var system, prompt strings.Builder
	err := errors.Join(prompts().ExecuteTemplate(&system, string(task)+".system.txt", b), prompts().ExecuteTemplate(&prompt, string(task)+".txt", b))
	if err != nil {
		return "", err
	}
	return m.Ask(ctx, llm.Request{Task: task, System: system.String(), Prompt: prompt.String(), Screenshot: b.Page.Screenshot, Sentence: b.Instruction})
}

func askJSON(ctx context.Context, m *model.Client, task llm.Task, b Brief, into any, key string) error {
	reply, err := ask(ctx, m, task, b)
	if err != nil {
		return err
	}
	return model.JSON(reply, into, key)
}

// Write asks for code. A reply with no code in it is a [model.ErrBadReply].
func Write(ctx context.Context, m *model.Client, b Brief) (code string, err error) {
	if b.Type == string(cache.Assertion) && len(b.Attempts) == 0 && b.Old == nil {
		b.Page.Snapshot = withFewerLocators(b.Page.Snapshot, b.Instruction)
	}
	reply, err := ask(ctx, m, llm.Generate, b)
	if err != nil {
		return reply, err
	}
	return model.Code(reply)
}

// Classify asks why b.Ran failed.
func Classify(ctx context.Context, m *model.Client, b Brief) (verdict failure.Verdict, err error) {
	err = askJSON(ctx, m, llm.Classify, b, &verdict, "category")
	if err != nil && !errors.Is(err, model.ErrBadReply) {
		return verdict, err
	}
	return understood(verdict, err, failure.Rot, failure.Fixable), nil
}

// Diagnose asks why the last of b.Steps failed. If the verdict is recoverable, from is the number of the first step to redo,
// counting from 1. It is 0 if the cause lies before the group.
func Diagnose(ctx context.Context, m *model.Client, b Brief) (verdict failure.Verdict, from int, err error) {
	reply := struct {
		failure.Verdict
		FromStep int `json:"from_step"`
	}{FromStep: -1}
	err = askJSON(ctx, m, llm.Diagnose, b, &reply, "category")
	if err != nil && !errors.Is(err, model.ErrBadReply) {
		return verdict, 0, err
	}
	verdict = understood(reply.Verdict, err, failure.Recoverable)
	if verdict.Category == failure.Recoverable && (reply.FromStep < 0 || reply.FromStep > len(b.Steps)) {
		verdict = understood(verdict, errors.New("from_step names no step of the group"))
	}
	return verdict, reply.FromStep, nil
}

// understood returns a model's verdict, or incurable if it was garbled or is not one of those asked for.
func understood(v failure.Verdict, garbled error, curable ...string) failure.Verdict {
	label := strings.ToLower(strings.TrimSpace(v.Category))
	switch {
	case garbled != nil:
		return failure.Verdict{Category: failure.Incurable, Explanation: "the model's verdict could not be read: " + garbled.Error()}
	case !slices.Contains(append(curable, failure.ProductDefect, failure.Incurable), label):
		label, v.Explanation = failure.Incurable, fmt.Sprintf("the model gave the unknown label %q. %s", v.Category, v.Explanation)
	}
	v.Category = label
	return v
}

// Finding is a fault that a review has found.
type Finding struct{ Dimension, Priority, Explanation string }

// Review asks for the faults of b.Ran, which has passed the gate. Two unreadable replies in a row are a [model.ErrBadReply].
func Review(ctx context.Context, m *model.Client, b Brief) ([]Finding, error) {
	b.Page.Snapshot = surroundings(b.Page.Snapshot, b.Instruction, b.Ran.Calls)
	var reply struct{ Findings []Finding }
	err := askJSON(ctx, m, llm.Review, b, &reply, "findings")
	if errors.Is(err, model.ErrBadReply) {
		reply.Findings, b.Again = nil, true
		err = askJSON(ctx, m, llm.Review, b, &reply, "findings")
	}
	return reply.Findings, err
}
