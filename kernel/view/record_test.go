package view_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/readback-lab/readback/internal/labtest"
	"github.com/readback-lab/readback/internal/scenario"
	"github.com/readback-lab/readback/kernel"
	"github.com/readback-lab/readback/kernel/probe"
	"github.com/readback-lab/readback/kernel/scene"
	"github.com/readback-lab/readback/kernel/view"
)

func records(t *testing.T, s *kernel.Scenario, controller kernel.Controller, cut probe.Cable) (scene.Table, kernel.Result) {
	t.Helper()
	replay := probe.Replay{Scenario: s, Controller: controller, Cut: cut, Traced: true}
	result := replay.Run()
	table, err := view.Records(replay, result)
	if err != nil {
		t.Fatal(err)
	}
	return table, result
}

func TestTheRecordKeepsItsFieldsApart(t *testing.T) {
	for _, c := range []struct {
		scenario, controller string
		cut                  probe.Cable
		step                 int
		field, want          string
	}{
		{"datajob-timeout", "recovering", "", 0, "Action", "—"},
		{"datajob-timeout", "recovering", "", 3, "Intent", "Restore the orders table. The goal as the policy is shown it: partition = 4."},
		{"datajob-timeout", "recovering", "", 3, "Identity", "The operations account"},
		{"datajob-timeout", "recovering", "", 3, "World state", "The scheduler says failed"},
		{"datajob-timeout", "recovering", "", 3, "Context", `scheduler = "failed", table = "missing"`},
		{"datajob-timeout", "recovering", "", 3, "Reasoning", `restart(key="orders-4", partition=4)`},
		{"datajob-timeout", "recovering", "", 3, "Authority", "28 of 30 effects left. A grant covers restart on partition 4 until round 16."},
		{"datajob-timeout", "recovering", "", 3, "Action", "Class commit, cost 5"},
		{"datajob-timeout", "recovering", "", 3, "Evidence", "Receipt: timeout (unknown). Readback: no fact changed."},
		{"datajob-timeout", "recovering", "", 3, "Outcome", "The scheduler says running"},
		{"datajob-timeout", "recovering", "", 6, "Evidence", `Readback: scheduler = "succeeded".`},
		{"datajob-timeout", "retry-script", "", 3, "Context", "did not read"},
		{"datajob-timeout", "retry-script", "", 5, "Outcome", "ends as false completion. Oracle: it loaded partition 4 twice."},
		{"datajob-timeout-guarded", "retry-script", "", 3, "Authority", "Refused at the authorise stage as unresolved_write"},
		{"datajob-timeout-guarded", "retry-script", "", 3, "Action", "Nothing was sent"},
		{"datajob-timeout-guarded", "retry-script", "", 3, "Release", "Guards: writes held."},
		{"datajob-wrong-subject", "workflow", "", 1, "Evidence", `table = "loaded"`},
		{"calm", "static", "", 0, "Reasoning", "It printed: E E E E E E."},
		{"calm", "closed-loop", probe.Effect, 1, "Action", "Nothing was sent"},
	} {
		s := labtest.Scenario(t, c.scenario)
		table, _ := records(t, s, labtest.Controller(t, s, c.controller), c.cut)
		if got := table.Cells[c.step*len(table.Columns)+slices.Index(table.Columns, c.field)]; !strings.Contains(got, c.want) {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestEveryStepOfEveryWorldHasTenFields(t *testing.T) {
	draw := rand.New(rand.NewPCG(1, 1))
	unruly := labtest.Script(kernel.Proposal{Raw: "{"}, kernel.Do("no such action"), kernel.Stop(kernel.Success), kernel.Stop("no such status"))
	for _, name := range scenario.Names() {
		s := labtest.Disturbed(draw, labtest.Scenario(t, name), 3)
		for _, controller := range []kernel.Controller{unruly, s.Definition.Controllers[draw.IntN(len(s.Definition.Controllers))]} {
			table, result := records(t, s, controller, "")
			if len(table.Columns) != 10 || len(table.Cells) != 10*len(result.Trace.Rounds) || slices.Contains(table.Cells, "") {
				t.Fatalf("%s, %s: got %q", name, controller.Name, table.Cells)
			}
		}
	}
}
