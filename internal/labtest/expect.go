package labtest

import (
	"strings"
	"testing"

	"github.com/readback-lab/readback/kernel"
	"github.com/readback-lab/readback/kernel/lab"
	"github.com/readback-lab/readback/kernel/probe"
)

// Scripted is an episode of fixed proposals, and how it must go.
type Scripted = struct {
	Scenario  string
	Proposals []kernel.Proposal
	// Outcomes lists those of the receipts, and Verdict is as in a Case.
	Outcomes, Verdict string
}

// CheckScripts plays each episode.
func CheckScripts(t *testing.T, cases []Scripted) {
	t.Helper()
	for _, want := range cases {
		result := Play(Scenario(t, want.Scenario), Script(want.Proposals...))
		var outcomes []string
		for _, step := range result.Trace.Steps {
			outcomes = append(outcomes, step.Receipt.Outcome)
		}
		if got := strings.Join(outcomes, " "); got != want.Outcomes || Verdict(result) != want.Verdict {
			t.Errorf("%s: got %q and %s (%s), want %q and %s", want.Scenario, got, Verdict(result), result.Failure, want.Outcomes, want.Verdict)
		}
	}
}

// Survives checks that no schedule within the bounds defeats the controller.
func Survives(t *testing.T, text, controller string, bounds probe.Bounds) {
	t.Helper()
	report, err := lab.Lab{}.Break(lab.BreakRequest{Trial: Trial(t, text, controller), Bounds: bounds})
	if err != nil {
		t.Fatal(err)
	}
	if !report.Survived {
		t.Errorf("%s on %s: %s", controller, text, report.Summary)
	}
}

// Verdicts checks what the closure test finds of each controller.
func Verdicts(t *testing.T, text string, verdicts map[string]probe.Verdict) {
	t.Helper()
	for controller, want := range verdicts {
		report, err := lab.Lab{}.Probe(Trial(t, text, controller))
		if err != nil {
			t.Fatal(err)
		}
		if report.Verdict != want {
			t.Errorf("%s on %s: got %s, want %s", controller, text, report.Verdict, want)
		}
	}
}
