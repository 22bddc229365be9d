package lab

import (
	"github.com/readback-lab/readback/kernel/probe"
	"github.com/readback-lab/readback/kernel/view"
)

// A retryRequest tries a policy again on counterexamples that a page has kept.
type retryRequest struct {
	Scenarios []Scenario `json:"scenarios"`
	// From has, in the same order, the scenarios that were searched.
	From []Scenario `json:"from"`
	Who
}

type retried struct {
	// Passed holds by the search's own rule: the oracle accepts the ending,
	// both of the counterexample and of the scenario that it came from.
	Passed bool `json:"passed"`
	// Said is the ending, or else why it fails or cannot be run.
	Said string `json:"said"`
}

// retry answers for each scenario, so that a damaged one does not hide the rest.
func (l Lab) retry(request retryRequest) ([]retried, error) {
	results := make([]retried, len(request.Scenarios))
	for i, document := range request.Scenarios {
		results[i] = l.retryOne(Trial{Scenario: document, Who: request.Who})
		if !results[i].Passed || i >= len(request.From) || request.From[i] == nil {
			continue
		}
		// A fault may excuse giving up, and a policy that always gives up is not mended.
		if source := l.retryOne(Trial{Scenario: request.From[i], Who: request.Who}); !source.Passed {
			results[i].Passed = false
			results[i].Said = "It passes with what the search added, but fails without it. " + source.Said
		}
	}
	return results, nil
}

func (l Lab) retryOne(trial Trial) retried {
	scenario, controller, err := l.prepare(trial)
	if err != nil {
		return retried{Said: "It cannot be run: " + err.Error()}
	}
	switch result := (probe.Replay{Scenario: scenario, Controller: controller}).Run(); {
	case result.Cause != nil:
		return retried{Said: "Error: " + result.Cause.Error()}
	case result.Failure != "":
		return retried{Said: "The oracle objects: " + result.Failure + "."}
	default:
		return retried{true, view.Ending(result).Text}
	}
}
