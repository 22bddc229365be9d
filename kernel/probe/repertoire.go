package probe

import (
	"slices"

	"github.com/readback-lab/readback/kernel"
)

// maxFormsOfAnAction bounds the swaps for a policy whose arguments never repeat.
const maxFormsOfAnAction = 3

// A repertoire lists the calls that a controller was seen to make. Only these
// are swapped in, so it is never credited with an action that it would not take.
type repertoire []kernel.Choice

// add leaves out waits, which do to the world what dropping an action does.
func (r *repertoire) add(d *kernel.Definition, trace *kernel.Trace) {
	for i := range trace.Steps {
		step := &trace.Steps[i]
		choice := step.Proposal.Choice
		if step.Refusal != nil || d.Action(choice.Action).Waits || slices.ContainsFunc(*r, choice.Same) {
			continue
		}
		forms := 0
		for _, known := range *r {
			if known.Action == choice.Action {
				forms++
			}
		}
		if forms < maxFormsOfAnAction {
			*r = append(*r, choice)
		}
	}
}

// swaps lists the interventions on a run: in each round in which something
// executed, dropping it, and then each other call.
func (r repertoire) swaps(d *kernel.Definition, trace *kernel.Trace) []Swap {
	var all []Swap
	for round := range trace.Steps {
		step := &trace.Steps[round]
		if step.Refusal != nil {
			continue
		}
		if !d.Action(step.Proposal.Action).Waits {
			all = append(all, Swap{Round: round})
		}
		for _, choice := range r {
			if !choice.Same(step.Proposal.Choice) {
				all = append(all, Swap{Round: round, With: choice})
			}
		}
	}
	return all
}
