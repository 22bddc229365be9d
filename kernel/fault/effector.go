package fault

import (
	"slices"

	"github.com/readback-lab/readback/kernel"
)

// An effector spoils writes and their receipts. Each fault takes one write.
type effector struct {
	kernel.Link

	round    int
	armed    []kernel.Event
	inFlight []delayed
	log      []kernel.Receipt
	crashed  bool
}

type delayed struct {
	call kernel.Call
	due  int
}

func (e *effector) Advance(round int) {
	e.round = round
	e.inFlight = slices.DeleteFunc(e.inFlight, func(d delayed) bool {
		if d.due <= round {
			e.Link.Execute(d.call)
		}
		return d.due <= round
	})
	e.Link.Advance(round)
}

func (e *effector) Disturb(event kernel.Event) string {
	switch event.Kind {
	case delay, timeout, noEffect, crash:
		e.armed = append(e.armed, event)
		return ""
	}
	return e.Link.Disturb(event)
}

func (e *effector) Execute(call kernel.Call) (receipt kernel.Receipt, fate kernel.Fate) {
	if len(e.armed) > 0 && call.Spec.Writes() {
		receipt, fate = e.spoil(call, e.armed[0])
		e.armed = e.armed[1:]
	} else {
		receipt, fate = e.Link.Execute(call)
	}
	receipt.Choice, receipt.Round = call.Choice, e.round
	e.log = append(e.log, receipt)
	return receipt, fate
}

func (e *effector) spoil(call kernel.Call, fault kernel.Event) (kernel.Receipt, kernel.Fate) {
	accepted := kernel.Receipt{State: kernel.Accepted, Outcome: "accepted", Due: e.round + 1}
	unknown := kernel.Receipt{State: kernel.Unknown, Outcome: "timeout", Due: e.round + 1}
	switch {
	case fault.Kind == noEffect:
		return accepted, kernel.Missed
	case fault.Kind == delay:
		accepted.Due += fault.Value.(int)
		e.inFlight = append(e.inFlight, delayed{call, accepted.Due})
		return accepted, kernel.Took
	case fault.Value == "before":
		return unknown, kernel.Missed
	case fault.Kind == crash:
		e.crashed, unknown.Outcome = true, "unrecorded"
	}
	_, fate := e.Link.Execute(call)
	return unknown, fate
}

func (e *effector) Observe(o *kernel.Observation) {
	e.Link.Observe(o)
	if e.crashed {
		o.Restarted, o.Log, e.crashed = true, slices.Clone(e.log), false
	}
}
