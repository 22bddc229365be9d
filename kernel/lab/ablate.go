package lab

import (
	"slices"

	"github.com/readback-lab/readback/kernel"
	"github.com/readback-lab/readback/kernel/probe"
)

// Ablated is a run with one cable cut, or with none if Cable is empty.
type Ablated struct {
	Cable probe.Cable `json:"cable"`
	Outcome
	// Changed says whether it proposed or achieved anything else than the whole loop.
	Changed bool `json:"changed"`
}

// Ablate runs a trial whole, and then with each cable cut.
func (l Lab) Ablate(trial Trial) ([]Ablated, error) {
	scenario, controller, err := l.prepare(trial)
	if err != nil {
		return nil, err
	}
	return ablate(scenario, controller), nil
}

func ablate(scenario *kernel.Scenario, controller kernel.Controller) []Ablated {
	var rows []Ablated
	var whole kernel.Result
	for _, cable := range append([]probe.Cable{""}, probe.Cables()...) {
		result := probe.Replay{Scenario: scenario, Controller: controller, Cut: cable, Traced: true}.Run()
		if cable == "" {
			whole = result
		}
		same := result.Judgement == whole.Judgement && result.Effects == whole.Effects &&
			slices.EqualFunc(result.Trace.Steps, whole.Trace.Steps, func(a, b kernel.Step) bool { return a.Proposal.Same(b.Proposal.Choice) })
		rows = append(rows, Ablated{Cable: cable, Outcome: outcomeOf(result), Changed: !same})
	}
	return rows
}
