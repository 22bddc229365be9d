package view_test

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/readback-lab/readback/internal/labtest"
	"github.com/readback-lab/readback/kernel/probe"
	"github.com/readback-lab/readback/kernel/view"
)

func laneOf(t *testing.T, scenario, controller string, cut probe.Cable) view.Lane {
	t.Helper()
	s := labtest.Scenario(t, scenario)
	replay := probe.Replay{Scenario: s, Controller: labtest.Controller(t, s, controller), Cut: cut, Traced: true}
	lane, err := view.LaneOf(replay, replay.Run())
	if err != nil {
		t.Fatal(err)
	}
	return lane
}

func TestAReadbackIsWordedAsTheNextObservation(t *testing.T) {
	for _, c := range [][2]string{{"pallet", "closed-loop"}, {"datajob-timeout", "recovering"}, {"repo-short-context", "agent"}} {
		lane := laneOf(t, c[0], c[1], "")
		for step := 2; step < len(lane.Frames); step++ {
			readback, observed := lane.Frames[step-1].Stages[4].Text, lane.Frames[step].Stages[0].Text
			if strings.TrimPrefix(readback, "readback: ") != observed {
				t.Errorf("%v, step %d: observes %q after %q", c, step, observed, readback)
			}
		}
	}
}

func TestAPlanWhoseMoveDidNothingStillLeadsToTheDock(t *testing.T) {
	for _, c := range []struct {
		scenario string
		cut      probe.Cable
	}{{"pallet", probe.Effect}, {"no-effect", ""}} {
		lane := laneOf(t, c.scenario, "closed-loop", c.cut)
		cells := maps.Collect(slices.All(lane.Scene.Twin.Cells))
		for round, frame := range lane.Frames[:len(lane.Frames)-1] {
			maps.Copy(cells, frame.Cells)
			shown := slices.Collect(maps.Values(cells))
			if !slices.Contains(shown, "dock, route planned") {
				t.Errorf("%v, round %d: the route misses the dock", c, round)
			}
			// The pallet lands in round 2, on the route that was planned before it.
			if round > 2 && slices.Contains(shown, "pallet, route planned") {
				t.Errorf("%v, round %d: the route runs through the pallet", c, round)
			}
			if round != 3 && strings.HasPrefix(frame.Badge.Text, "Replanned") {
				t.Errorf("%v, round %d: %s, with the same plan", c, round, frame.Badge.Text)
			}
		}
	}
}

func TestTheWayBackIsIdleWithReadbackCut(t *testing.T) {
	for cut, idle := range map[probe.Cable]bool{probe.Readback: true, "": false} {
		for step, frame := range laneOf(t, "pallet", "closed-loop", cut).Frames[1:] {
			if back := frame.Stages[4]; (back.Tone == "idle") != idle || strings.HasPrefix(back.Text, "readback:") == idle {
				t.Errorf("cut %q, step %d: the way back is %v", cut, step+1, back)
			}
		}
	}
}

func TestEachActionShowsAsAnArrowOrAWordOfItsOwn(t *testing.T) {
	readable := regexp.MustCompile(`^([↑↓←→]|[a-z ]{2,9})$`)
	for _, scenario := range []string{"calm", "thermostat-live", "datajob-calm", "catalog-in-stock", "repo-calm"} {
		taken := map[string]bool{}
		for _, action := range labtest.Scenario(t, scenario).Definition.Actions {
			if !readable.MatchString(action.Glyph) || taken[action.Glyph] {
				t.Errorf("%s: %s shows as %q", scenario, action.Name, action.Glyph)
			}
			taken[action.Glyph] = true
		}
	}
}
