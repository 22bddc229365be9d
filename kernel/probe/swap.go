package probe

import "github.com/readback-lab/readback/kernel"

// A Swap executes another action, or none, in one round. The receipt still names
// the proposed action, so the controller can only find out through the world.
type Swap struct {
	Round int `json:"round"`
	// With is empty for no action at all.
	With kernel.Choice `json:"with"`
}

func (s *Swap) layer(link kernel.Link, _ kernel.World, scenario *kernel.Scenario) kernel.Link {
	substitute, _ := scenario.Definition.CallOf(s.With)
	return &swapped{Link: link, at: s.Round, substitute: substitute}
}

type swapped struct {
	kernel.Link
	round, at  int
	substitute kernel.Call
}

func (s *swapped) Advance(round int) {
	s.round = round
	s.Link.Advance(round)
}

func (s *swapped) Execute(call kernel.Call) (kernel.Receipt, kernel.Fate) {
	switch {
	case s.round != s.at:
		return s.Link.Execute(call)
	case s.substitute.Spec == nil:
		return kernel.Receipt{State: kernel.Done, Outcome: "done"}, kernel.Missed
	}
	if refusal := s.Authorise(s.substitute); refusal != nil {
		return kernel.Receipt{State: kernel.Failed, Outcome: refusal.Reason, Detail: refusal.Detail}, kernel.Missed
	}
	return s.Link.Execute(s.substitute)
}

// swaps lists every swap of a run: in each round in which something executed,
// each other action that the contract allows, and then none.
func swaps(s *kernel.Scenario, trace *kernel.Trace) []Swap {
	var all []Swap
	choices := s.Setup.Choices()
	for round, step := range trace.Steps {
		if step.Refusal != nil {
			continue
		}
		for _, choice := range choices {
			if s.Contract.Allows(choice.Action) && !choice.Same(step.Proposal.Choice) {
				all = append(all, Swap{round, choice})
			}
		}
		all = append(all, Swap{Round: round})
	}
	return all
}
