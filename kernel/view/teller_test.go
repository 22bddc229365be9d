package view_test

import (
	"strings"
	"testing"

	"github.com/readback-lab/readback/internal/labtest"
	"github.com/readback-lab/readback/kernel/probe"
	"github.com/readback-lab/readback/kernel/view"
)

func TestAReadbackIsWordedAsTheNextObservation(t *testing.T) {
	for _, c := range [][2]string{{"pallet", "closed-loop"}, {"datajob-timeout", "recovering"}, {"repo-short-context", "agent"}} {
		s := labtest.Scenario(t, c[0])
		replay := probe.Replay{Scenario: s, Controller: labtest.Controller(t, s, c[1]), Traced: true}
		lane, err := view.LaneOf(replay, replay.Run())
		if err != nil {
			t.Fatal(err)
		}
		for step := 2; step < len(lane.Frames); step++ {
			readback, observed := lane.Frames[step-1].Stages[4].Text, lane.Frames[step].Stages[0].Text
			if strings.TrimPrefix(readback, "readback: ") != observed {
				t.Errorf("%v, step %d: observes %q after %q", c, step, observed, readback)
			}
		}
	}
}
