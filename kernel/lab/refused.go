package lab

import (
	"cmp"
	"slices"

	"github.com/readback-lab/readback/kernel"
	"github.com/readback-lab/readback/kernel/probe"
)

// Refused is a proposal that the gate turned down, once or more, for one reason.
type Refused struct {
	// Proposal is empty if the gate could not read it.
	Proposal string `json:"proposal"`
	Detail   string `json:"detail"`
	Times    int    `json:"times"`
}

const maxRefused = 5

// refusedIn plays an episode again with a trace, since a result only counts refusals.
func refusedIn(scenario *kernel.Scenario, policy kernel.Controller, result kernel.Result) (all []Refused) {
	endedByGate := result.Status == kernel.NotPermitted || result.Status == kernel.BudgetExhausted
	if len(result.Refusals) == 0 && !endedByGate {
		return nil
	}
	traced := probe.Replay{Scenario: scenario, Controller: policy, Traced: true}.Run()
	for _, step := range traced.Trace.Decisions() {
		if step.Refusal == nil {
			continue
		}
		proposal, detail := cmp.Or(step.Proposal.String(), step.Proposal.Raw), step.Refusal.Detail
		if step.Proposal.Stop != "" {
			proposal = `stop("` + string(step.Proposal.Stop) + `")`
		}
		if i := slices.IndexFunc(all, func(r Refused) bool { return r.Proposal == proposal && r.Detail == detail }); i >= 0 {
			all[i].Times++
		} else if len(all) < maxRefused {
			all = append(all, Refused{Proposal: proposal, Detail: detail, Times: 1})
		}
	}
	return all
}
