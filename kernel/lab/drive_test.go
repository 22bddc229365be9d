package lab_test

import (
	"maps"
	"reflect"
	"testing"

	"github.com/readback-lab/readback/internal/labtest"
	"github.com/readback-lab/readback/internal/scenario"
	"github.com/readback-lab/readback/kernel/lab"
	"github.com/readback-lab/readback/kernel/view"
)

type drivenRun struct {
	Lane   view.Lane
	Report *lab.Outcome
	Used   int
}

func driveBy(t *testing.T, document lab.Scenario, proposals ...any) drivenRun {
	t.Helper()
	run, refusal := askPage[drivenRun]("drive", map[string]any{"scenario": document, "proposals": proposals})
	if refusal != "" {
		t.Fatal(refusal)
	}
	return run
}

func TestDrivingShowsNothingThatIsHidden(t *testing.T) {
	for _, c := range []struct {
		name, plain, hiding string
		moves               []any
	}{
		{"fog", `{"radius": 1}`, `{"radius": 1, "blocked": [[4,2]], "events": [{"after": 1, "block": [5,0]}, {"after": 9, "crash": true}]}`, []any{"E", "E"}},
		{"old facts", `{"observe_every": 5}`, `{"observe_every": 5, "events": [{"after": 1, "move_goal": [0,0]}]}`, []any{"E", "E"}},
		{"the shelf", `{"world": "catalog", "stock": {"A7": 8}}`, `{"world": "catalog", "stock": {"A7": 3}}`, nil},
	} {
		if !reflect.DeepEqual(driveBy(t, decoded(c.plain), c.moves...), driveBy(t, decoded(c.hiding), c.moves...)) {
			t.Errorf("%s: the lane gives away what was not observed", c.name)
		}
	}
	open, walled := decoded(`{"radius": 1}`), decoded(`{"radius": 1, "blocked": [[4,2]]}`)
	if reflect.DeepEqual(driveBy(t, open, "E", "E", "E"), driveBy(t, walled, "E", "E", "E")) {
		t.Error("a wall in sight is not shown")
	}
}

func TestDrivingGoesThroughTheGate(t *testing.T) {
	if run := driveBy(t, lab.Scenario{}, "E", "UNLOAD", "E"); run.Report == nil || run.Report.Status != "action_not_permitted" || run.Used != 2 {
		t.Errorf("got %+v after %d proposals", run.Report, run.Used)
	}
}

// A controller's proposals, made by hand, wait after each one and end as its run does.
func TestEveryWorldCanBeDriven(t *testing.T) {
	for _, name := range scenario.Names() {
		s := labtest.Scenario(t, name)
		want := labtest.Play(s, s.Definition.Controllers[len(s.Definition.Controllers)-1])
		var proposals []any
		for _, step := range want.Trace.Decisions() {
			proposal := map[string]any{"stop": step.Proposal.Stop}
			if step.Proposal.Stop == "" {
				proposal = map[string]any{"action": step.Proposal.Action}
				maps.Copy(proposal, step.Proposal.Args)
			}
			proposals = append(proposals, proposal)
		}
		if got := driveBy(t, s.Document(), proposals...).Report; got == nil || got.Status != want.Status || got.Effects != want.Effects {
			t.Errorf("%s: got %+v, want %s in %d", name, got, want.Status, want.Effects)
		}
		if len(proposals) == 0 {
			continue
		}
		waiting := driveBy(t, s.Document(), proposals[:len(proposals)-1]...)
		if badge := waiting.Lane.Frames[len(proposals)-1].Badge; waiting.Report != nil || badge.Tone != "" {
			t.Errorf("%s: a run that only waits shows %q", name, badge.Text)
		}
	}
}
