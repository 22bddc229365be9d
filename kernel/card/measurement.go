package card

import (
	"encoding/json"
	"fmt"

	"github.com/readback-lab/readback/kernel/internal/schema"
)

// A Measurement is what the instruments found for one controller in one
// scenario. It keeps no trace: runs are deterministic, so Request yields the
// witnesses again.
type Measurement struct {
	// Subject names the controller and the scenario, for a reader.
	Subject string `json:"subject"`
	// Request is the lab's probe request, which the card only carries.
	Request json.RawMessage `json:"request"`
	// Verdict is the closure test's.
	Verdict string `json:"verdict"`
	// Halts says whether consequences changed when it stops or retries.
	Halts bool `json:"halts"`
	// Swaps and Events count the interventions that were tried.
	Swaps  int `json:"swaps"`
	Events int `json:"events"`
	// GoalMatters says whether cutting the criterion cable changed the run.
	GoalMatters bool `json:"goal_matters"`
}

// A Reading is the measured answer to one row.
type Reading struct {
	Value    string `json:"value"`
	Evidence string `json:"evidence"`
	// Witness names the pair of runs behind a yes: "closure" for the verdict's,
	// "halts" for the second finding's, "criterion" for that cable's cut.
	Witness string `json:"witness,omitempty"`
}

func (m *Measurement) validate() error {
	verdicts := []string{agent, actuator, monitor, calculation}
	switch {
	case m == nil:
		return nil
	case len(m.Request) == 0 || m.Request[0] != '{':
		return schema.At(schema.Errorf("the probe request is missing; measure the controller again"), "request")
	case m.Swaps < 0 || m.Events < 0:
		return schema.Errorf("a count of interventions is negative; measure the controller again")
	}
	return schema.At(oneOf("verdict", m.Verdict, verdicts), "verdict")
}

// readings fills in only what the experiments show. The closure test stops at
// its first match, and a cut that costs nothing proves no absence, so such rows
// stay declared.
func (m *Measurement) readings() map[string]Reading {
	if m == nil {
		return nil
	}
	rows := map[string]Reading{}
	shown := func(evidence, witness string, ids ...string) {
		for _, id := range ids {
			rows[id] = Reading{yes, evidence, witness}
		}
	}
	notShown := func(tried int, what string, ids ...string) {
		for _, id := range ids {
			rows[id] = Reading{Value: no, Evidence: fmt.Sprintf("%s (%d tried).", what, tried)}
		}
	}

	notShown(m.Swaps, "No swapped action made it choose differently", closure)
	notShown(m.Swaps, "No swapped action changed when it stops or retries", halts)
	switch m.Verdict {
	case agent:
		shown("With one action swapped, it later chose differently.", closure, closure, observation, policy, readback, effect)
		// An agent's stops are mixed up with its choices; a no would mislead.
		delete(rows, halts)
	case actuator:
		shown("With one action swapped, the world or the observed facts changed.", closure, effect)
	case monitor:
		shown("With one outside event added, it chose differently.", closure, reacts, observation, policy)
	case calculation:
		notShown(m.Events, "No outside event made it choose differently", reacts)
	}
	if m.Verdict == monitor || m.Verdict == calculation {
		notShown(m.Swaps, "No swapped action changed the world or the observed facts", effect, readback)
	}
	if m.Halts {
		shown("With one action swapped, it stopped or retried at another point.", halts, halts)
	}
	if m.GoalMatters {
		shown("With the goal taken away after the first step, it acted differently.", "criterion", goal)
	}
	return rows
}
