package card

import (
	"fmt"

	"github.com/readback-lab/readback/kernel/internal/schema"
)

// A Measurement is what the instruments found for one controller in one scenario.
type Measurement struct {
	// Subject names the controller and the scenario, for a reader.
	Subject string `json:"subject"`
	// Verdict is the closure test's.
	Verdict string `json:"verdict"`
	// Swaps and Events count the interventions that were tried.
	Swaps  int `json:"swaps"`
	Events int `json:"events"`
	// Witness backs the verdict, and is nil for a calculation.
	Witness *Witness `json:"witness,omitempty"`
	// Halts, if not nil, shows consequences changing when it stops or retries.
	Halts *Witness `json:"halts,omitempty"`
	// Goal, if not nil, shows it doing something else once its goal is lost.
	Goal *Witness `json:"goal,omitempty"`
	Cuts []Cut    `json:"cuts,omitempty"`
}

// A Witness is two runs that fork at Step. It keeps no trace, since runs repeat.
type Witness struct {
	Summary string `json:"summary"`
	Step    int    `json:"step"`
	// Runs holds the lab's two run requests, which the card only carries.
	Runs []any `json:"runs"`
}

// A Cut says how the run ended with one cable cut.
type Cut struct {
	Cable  string `json:"cable"`
	Ending string `json:"ending"`
}

// A Reading is the measured answer to one row. A yes has a Witness.
type Reading struct {
	Value    string   `json:"value"`
	Evidence string   `json:"evidence"`
	Witness  *Witness `json:"witness,omitempty"`
}

func (m *Measurement) validate() error {
	if m == nil {
		return nil
	}
	if err := oneOf("verdict", m.Verdict, []string{agent, actuator, monitor, calculation}); err != nil {
		return schema.At(err, "verdict")
	}
	if m.Swaps < 0 || m.Events < 0 {
		return schema.Errorf("a count of interventions is negative; export the card again")
	}
	for _, reading := range m.readings() {
		if reading.Value == yes && (reading.Witness == nil || len(reading.Witness.Runs) != 2) {
			return schema.Errorf("a finding lacks the two runs of its witness; export the card again")
		}
	}
	return nil
}

// readings fills in only what the experiments show. The closure test stops at
// its first match, and a cut that costs nothing proves no absence, so such rows
// stay declared.
func (m *Measurement) readings() map[string]Reading {
	if m == nil {
		return nil
	}
	rows := map[string]Reading{}
	shown := func(evidence string, witness *Witness, ids ...string) {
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
		shown("With one action swapped, it later chose differently.", m.Witness, closure, observation, policy, readback, effect)
		// The test ends at its first witness, perhaps before this could show.
		delete(rows, halts)
	case actuator:
		shown("With one action swapped, the world or the observed facts changed.", m.Witness, effect)
	case monitor:
		shown("With one outside event added, it chose differently.", m.Witness, reacts, observation, policy)
	case calculation:
		notShown(m.Events, "No outside event made it choose differently", reacts)
	}
	if m.Verdict == monitor || m.Verdict == calculation {
		notShown(m.Swaps, "No swapped action changed the world or the observed facts", effect, readback)
	}
	if m.Halts != nil {
		shown("With one action swapped, it stopped or retried at another point.", m.Halts, halts)
	}
	if m.Goal != nil {
		shown("With the goal taken away after the first step, it did something else.", m.Goal, goal)
	}
	return rows
}
