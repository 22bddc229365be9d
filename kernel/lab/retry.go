package lab

import (
	"github.com/readback-lab/readback/kernel/probe"
	"github.com/readback-lab/readback/kernel/view"
)

// A retryRequest tries a policy again on counterexamples that a page has kept.
type retryRequest struct {
	Scenarios []Scenario `json:"scenarios"`
	Who
}

type retried struct {
	// Passed holds by the search's own rule: the oracle accepts the ending.
	Passed bool `json:"passed"`
	// Said is the ending, or else why it fails or cannot be run.
	Said string `json:"said"`
}

// retry answers for each scenario, so that a damaged one does not hide the rest.
func (l Lab) retry(request retryRequest) ([]retried, error) {
	results := make([]retried, len(request.Scenarios))
	for i, document := range request.Scenarios {
		scenario, controller, err := l.prepare(Trial{Scenario: document, Who: request.Who})
		if err != nil {
			results[i].Said = "It cannot be run: " + err.Error()
			continue
		}
		switch result := (probe.Replay{Scenario: scenario, Controller: controller}).Run(); {
		case result.Cause != nil:
			results[i].Said = "Error: " + result.Cause.Error()
		case result.Failure != "":
			results[i].Said = "The oracle objects: " + result.Failure + "."
		default:
			results[i] = retried{true, view.Ending(result).Text}
		}
	}
	return results, nil
}
