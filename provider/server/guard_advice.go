package server

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// A duplicateAdviser says what to do when a create finds its object already there. It travels in the create's context.
type duplicateAdviser struct {
	*guardedCall
	wanted claim
	asked  bool // upstream has put the advice in its error
}

type adviserKey struct{}

func duplicateAdvice(ctx context.Context) (advice string, certain bool) {
	a, _ := ctx.Value(adviserKey{}).(*duplicateAdviser)
	if a == nil {
		return generalAdvice, false
	}
	a.asked = true
	return a.advice()
}

// generalAdvice is all that can be said without a claim on the object.
// The engine does not tell a plugin what else is in state, and for --replace not even that the resource is.
const generalAdvice = "Do not import an object that this stack already manages: if the resource was renamed, give it the old name " +
	"in `aliases`, and if it is being replaced, set `deleteBeforeReplace`."

func (a *duplicateAdviser) advice() (advice string, certain bool) {
	var other claim
	_ = a.consult(func(known *facts) { // without the ledger, the general advice still holds
		other, certain = known.find(func(c claim) bool { return (c.holds() || c.Stage == refreshed) && overlap(c.Objects, a.wanted.Objects) })
	})
	switch {
	case other.holds():
		return fmt.Sprintf("The program also declares it as %s. Remove one of the two, or give them different identifiers.", other), true
	case overlap(a.wanted.Had, a.wanted.Objects):
		return "It is the object that this resource is replacing. Set `deleteBeforeReplace` to have it deleted first.", true
	case !certain:
		return generalAdvice, false
	}
	return fmt.Sprintf("This stack manages it as %s. If the resource was renamed, give it that name in `aliases`.", other), true
}

var saysDuplicate = regexp.MustCompile(`(?i)duplicate|already.exists|older than the request`)

// addAdvice adds the advice to a duplicate's error that lacks it, as one from an official binary does.
func (a *duplicateAdviser) addAdvice(err error) error {
	if a.asked || !saysDuplicate.MatchString(err.Error()) {
		return err
	}
	advice, _ := a.advice()
	return errors.New(strings.TrimSpace(err.Error()) + "\n" + advice)
}
