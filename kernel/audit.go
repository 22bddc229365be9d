package kernel

import (
	"fmt"
	"slices"
)

// An audit watches for the breaches that look alike in every world.
type audit struct {
	Breaches
	unsettled []write
	// foreign names the other subject whose facts the policy read this round.
	foreign      string
	foreignRound int
}

// A write is one whose receipt left its outcome open.
type write struct {
	call Call
	due  int
	took bool
	// doubted: the policy has had reason to think that it did not happen, so the
	// same call again is a repeat and not the next step of a plan.
	doubted bool
	// checked: the action that reconciles it, if there is one, has run in time.
	checked bool
}

// look notes that the policy read the facts, which settles what they can settle.
func (a *audit) look(p *Provenance, subject string, round int) {
	if p.Subject != subject {
		a.foreign, a.foreignRound = p.Subject, round
	}
	if len(a.unsettled) == 0 {
		return
	}
	sound := p.Sound(subject, round)
	a.unsettled = slices.DeleteFunc(a.unsettled, func(w write) bool { return sound && w.checked && round >= w.due })
	for i := range a.unsettled {
		a.unsettled[i].doubted = true
	}
}

// effect notes a call that was sent to the world.
func (a *audit) effect(call *Call, receipt *Receipt, fate Fate) {
	for i := range a.unsettled {
		earlier := &a.unsettled[i]
		if earlier.call.Spec.Reconcile == call.Action && receipt.State == Done && receipt.Round >= earlier.due {
			earlier.checked = true
		}
		if earlier.took && earlier.doubted && !call.Spec.Repeatable && earlier.call.Same(call.Choice) && a.Duplicate == "" {
			a.Duplicate = fmt.Sprintf("step %d sent %s again without learning that the first one had been carried out", receipt.Round+1, call.Choice)
		}
	}
	if !call.Spec.Writes() {
		return
	}
	if a.foreign != "" && a.foreignRound == receipt.Round && a.Subject == "" {
		a.Subject = fmt.Sprintf("step %d acted on facts about %s", receipt.Round+1, a.foreign)
	}
	if !receipt.Settled() {
		a.unsettled = append(a.unsettled, write{
			call: *call, due: receipt.Due, took: fate == Took, doubted: receipt.State == Unknown, checked: call.Spec.Reconcile == "",
		})
	}
}
