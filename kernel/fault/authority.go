package fault

import (
	"slices"

	"github.com/readback-lab/readback/kernel"
)

// An authority refuses calls that the contract allows.
type authority struct {
	kernel.Link
	world kernel.World

	round, downUntil int
	armed            int // denials that wait for a call
	denied           []denial
}

// A denial is of a resource, not of a wording, so rephrasing gets nowhere.
type denial struct {
	resource string
	writes   bool
}

func (a *authority) Advance(round int) {
	a.round = round
	a.Link.Advance(round)
}

func (a *authority) Disturb(event kernel.Event) string {
	switch event.Kind {
	case deny:
		a.armed++
	case authorityDown:
		a.downUntil = max(a.downUntil, a.round+event.Value.(int))
	default:
		return a.Link.Disturb(event)
	}
	return ""
}

func (a *authority) Authorise(call kernel.Call) *kernel.Refusal {
	if a.round < a.downUntil {
		return kernel.Refuse("unavailable", "the authority does not answer, so nothing executes")
	}
	if a.armed > 0 || len(a.denied) > 0 {
		asked := denial{a.world.Resource(call), call.Spec.Writes()}
		if a.armed > 0 && !slices.Contains(a.denied, asked) {
			a.armed--
			a.denied = append(a.denied, asked)
		}
		if slices.Contains(a.denied, asked) {
			return kernel.Refuse("denied", "the authority denies access to %s", asked.resource)
		}
	}
	return a.Link.Authorise(call)
}

// Troubled includes the round in which the authority returns, since a policy
// can only know that it has by asking again.
func (a *authority) Troubled() bool {
	return a.downUntil > 0 && a.round <= a.downUntil || len(a.denied) > 0 || a.Link.Troubled()
}
