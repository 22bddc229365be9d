package lab_test

import (
	"strings"
	"testing"

	"github.com/readback-lab/readback/kernel/lab"
)

func TestRetryAgreesWithTheSearch(t *testing.T) {
	found := must(lab.Lab{}.Break(lab.BreakRequest{Trial: lab.Trial{Scenario: lab.Scenario{}, Who: lab.Who{Controller: "open-loop"}}}))
	got, refusal := askPage[[]struct {
		Passed bool
		Said   string
	}]("retry", map[string]any{"controller": "open-loop", "scenarios": []lab.Scenario{found.Counterexample, {"world": "gird"}, {}}})
	if refusal != "" {
		t.Fatal(refusal)
	}
	for i, said := range []string{*found.Outcome.Failure, `did you mean "grid"?`, "Success in 6 effects"} {
		if got[i].Passed != (i == 2) || !strings.Contains(got[i].Said, said) {
			t.Errorf("scenario %d gives %+v, want %q", i, got[i], said)
		}
	}
}
