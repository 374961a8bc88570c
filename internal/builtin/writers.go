package builtin

import (
	"fmt"
	"slices"

	"github.com/prettyplay/prettyplay/internal/match"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

type (
	reading = sentence.Reading
	span    = sentence.Span
)

// writers gives the function that writes the code for each of [sentence.Forms].
var writers = map[string]func(*look, reading) (answer, error){
	"open":        (*look).open,
	"history":     (*look).history,
	"close":       (*look).closeTab,
	"resize":      (*look).resize,
	"press":       (*look).press,
	"click":       (*look).click,
	"follow":      (*look).follow,
	"expand":      (*look).expand,
	"hover":       (*look).hover,
	"focus":       (*look).focus,
	"scroll":      (*look).scroll,
	"drag":        (*look).drag,
	"type":        (*look).fill,
	"type here":   (*look).fill,
	"search":      (*look).search,
	"clear":       (*look).clear,
	"select":      (*look).selectFrom,
	"choose":      (*look).chooseOne,
	"check":       (*look).setChecked,
	"upload":      (*look).upload,
	"submit":      (*look).submit,
	"read":        (*look).capture,
	"url":         (*look).checkURL,
	"looks":       (*look).checkLooks,
	"title":       (*look).checkTitle,
	"heading":     (*look).checkHeading,
	"count":       (*look).checkCount,
	"value":       (*look).checkValue,
	"text":        (*look).checkText,
	"state":       (*look).checkState,
	"presence":    (*look).checkPresence,
	"equality":    (*look).checkEqual,
	"log in":      (*look).logIn,
	"log out":     (*look).logOut,
	"sort":        (*look).sortBy,
	"filter":      (*look).filterBy,
	"move":        (*look).move,
	"dismiss":     (*look).dismiss,
	"menu":        (*look).menuStep,
	"page":        (*look).checkPage,
	"field error": (*look).checkFieldError,
	"options":     (*look).checkOptions,
	"sorted":      (*look).checkSorted,
	"order":       (*look).checkOrder,
	"list":        (*look).checkList,
	"every":       (*look).checkEvery,
	"comparison":  (*look).checkComparison,
	"request":     (*look).checkRequest,
	"console":     (*look).checkConsole,
	"download":    (*look).click,
	"turn to":     (*look).turnTo,
	"apply":       (*look).apply,
	"labelled":    (*look).checkLabelled,
	"command":     (*look).command,
	"only":        (*look).checkOnly,
	"position":    (*look).checkPosition,
	"confirm":     (*look).confirm,
	"by means of": (*look).clickMeans,
	"sum":         (*look).checkSum,
	"link":        (*look).checkLink,
	"within":      (*look).checkPresence,
	"cell":        (*look).checkCell,
	"wait":        (*look).waitFor,
}

// write returns the code for a reading. It fails if the writer never asked for one of the slots, since the code would ignore words.
func (l *look) write(r reading) (answer, error) {
	l.checking, l.picks, l.cost, l.guessed, l.rivals, l.topicChecks = r.Check, nil, 0, false, nil, nil
	a, err := writers[r.Form](l, r)
	a.picks, a.cost, a.provisional = l.picks, l.cost, a.provisional || l.cost >= match.Loose && !r.Check
	before, after := dialogOf(r)
	a.code, a.loose = slices.Concat(before, l.topicChecks, a.code, after), l.guessed
	if err != nil {
		a.code = nil
	}
	if r.Detours > 0 {
		a.cost += match.Loose + (r.Detours-1)*match.Lead
	}
	if unread := r.Unread(); err == nil && unread != nil {
		return answer{}, misreading{fmt.Errorf("it cannot tell what %q adds to this sentence", unread.Text())}
	}
	if err != nil || len(l.rivals) == 0 {
		return a, err
	}
	return l.againstRivals(r, a)
}
