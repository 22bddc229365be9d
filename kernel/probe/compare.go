package probe

import (
	"reflect"
	"slices"

	"github.com/readback-lab/readback/kernel"
)

// A conduct is what the closure test compares of a run.
type conduct struct {
	trace *kernel.Trace
	// choices are the proposals, without the stop and the content of an answer.
	choices []kernel.Choice
	// struck leaves out the waits and retries that follow a failed receipt.
	struck []kernel.Choice
	// stopped says that the policy chose to end after the last choice.
	stopped bool
}

func conductOf(d *kernel.Definition, trace *kernel.Trace) conduct {
	c := conduct{trace: trace}
	var failed *kernel.Choice
	for _, step := range trace.Decisions() {
		choice := step.Proposal.Choice
		if choice.Action == "" {
			c.stopped = step.Proposal.Stop != "" && step.Refusal == nil
			continue
		}
		action := d.Action(choice.Action)
		if action != nil && action.Final {
			choice.Args = nil
		}
		c.choices = append(c.choices, choice)
		if failed != nil && action != nil && action.Waits {
			continue
		}
		if failed == nil || !failed.Same(choice) {
			c.struck = append(c.struck, choice)
		}
		if failed = nil; !step.Receipt.OK() {
			failed = &choice
		}
	}
	return c
}

// fork returns the first place at which two lists differ, or -1 if one is a
// prefix of the other.
func fork(a, b []kernel.Choice) int {
	for i := range min(len(a), len(b)) {
		if !a[i].Same(b[i]) {
			return i
		}
	}
	return -1
}

// choosesDifferently returns the round in which the choices part, or -1 if they
// do not, or only by stopping and retrying.
func (c conduct) choosesDifferently(other conduct) int {
	if fork(c.struck, other.struck) < 0 {
		return -1
	}
	return fork(c.choices, other.choices)
}

// stopsOrRetries returns the round in which one run stops, waits or retries and
// the other goes on, or -1.
func (c conduct) stopsOrRetries(other conduct) int {
	if round := fork(c.choices, other.choices); round >= 0 {
		if fork(c.struck, other.struck) >= 0 {
			return -1
		}
		return round
	}
	switch {
	case c.stopped && len(c.choices) < len(other.choices):
		return len(c.choices)
	case other.stopped && len(other.choices) < len(c.choices):
		return len(other.choices)
	}
	return -1
}

// changesWorld returns the first step after which state or facts differ, or -1.
func (c conduct) changesWorld(other conduct) int {
	for i := 1; i < min(len(c.trace.Rounds), len(other.trace.Rounds)); i++ {
		a, b := &c.trace.Rounds[i], &other.trace.Rounds[i]
		if !reflect.DeepEqual(a.State, b.State) || !reflect.DeepEqual(a.Observation.Facts, b.Observation.Facts) {
			return i - 1
		}
	}
	return -1
}

// repeats reports whether two runs made the very same proposals.
func repeats(a, b *kernel.Trace) bool {
	return slices.EqualFunc(a.Decisions(), b.Decisions(), func(x, y kernel.Step) bool {
		return x.Proposal.Same(y.Proposal.Choice) && x.Proposal.Stop == y.Proposal.Stop
	})
}
