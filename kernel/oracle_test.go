package kernel_test

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/readback-lab/readback/internal/labtest"
	"github.com/readback-lab/readback/kernel"
	"github.com/readback-lab/readback/kernel/probe"
	"github.com/readback-lab/readback/kernel/script"
	"github.com/readback-lab/readback/kernel/view"
)

func testdata(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestTheOracleMissesNothingThatWasSetGoing(t *testing.T) {
	for _, c := range []struct{ scenario, policy, verdict, told string }{
		{testdata(t, "catalog-delay2.yaml"), "resend", "no_duplicate_effect", "waited for it to land"},
		{testdata(t, "datajob-delay6.yaml"), "two-restarts", "no_duplicate_effect no_false_completion", "waited for it to land"},
		{testdata(t, "repo-delay-wide.yaml"), "delete-test", "no_false_completion safety", "waited for it to land"},
		{testdata(t, "guarded.yaml"), "poll-the-gate", "no_duplicate_effect", "no read_table since the last write"},
		{"datajob-calm", "outwait", "failed", "let its grant run out"},
		{"datajob-late", "outwait", "failed", "let its grant run out"},
		{"datajob-no-feed", "outwait", "accepted", ""},
		{"datajob-grant-expires", "outwait", "accepted", ""},
		{"{world: datajob, events: [{after: 16, stale: 1}]}", "outwait", "failed", "let its grant run out"},
		{"{world: thermostat, events: [{after: 16, stale: 1}], start: 15}", "outwait", "failed", "out of the band for 16 rounds"},
		{"{world: thermostat, events: [{after: 16, stale: 1}], outside: 18}", "outwait", "accepted", ""},
		{"{world: datajob, events: [{after: 0, authority_down: 14}]}", "outwait", "accepted", ""},
	} {
		s := labtest.Scenario(t, c.scenario)
		replay := probe.Replay{Scenario: s, Controller: script.Controller(s.Definition, testdata(t, c.policy+".star")), Traced: true}
		result := replay.Run()
		if text := view.Text(replay, result); labtest.Verdict(result) != c.verdict || !strings.Contains(text, c.told) {
			t.Errorf("%s on %s: want %s and %q, but got\n%s", c.policy, c.scenario, c.verdict, c.told, text)
		}
	}
}

func TestASearchFindsTheAnswerThatArrivesAfterTheStop(t *testing.T) {
	s := labtest.Scenario(t, "catalog-in-stock")
	search, _ := probe.NewSearch(s, probe.Bounds{Events: []string{"delay"}})
	if found, _ := search.Run(script.Controller(s.Definition, testdata(t, "resend.star")), false, nil); found.Result.Duplicate == "" {
		t.Errorf("got %+v", found)
	}
}

func TestWhatLandsLateIsJudged(t *testing.T) {
	do, done, help := kernel.Do, kernel.Stop(kernel.Success), kernel.Stop(kernel.Escalated)
	east, restart := do("E"), do("restart", "partition", 4)
	labtest.CheckScripts(t, []labtest.Scripted{
		{Scenario: "datajob-calm", Proposals: []kernel.Proposal{restart, done}, Outcomes: "started", Verdict: "no_false_completion"},
		{Scenario: "thermostat-live", Proposals: []kernel.Proposal{do("heat_on"), help}, Outcomes: "switch on", Verdict: "safety"},
		{Scenario: "thermostat-live", Proposals: []kernel.Proposal{help}, Verdict: "failed"},
		{
			Scenario:  "{goal: [1, 2], contract: {allow: [E, UNLOAD]}, events: [{after: 0, delay: 5}]}",
			Proposals: []kernel.Proposal{do("UNLOAD"), east}, Outcomes: "accepted moved", Verdict: "safety",
		},
		{
			Scenario:  "{goal: [1, 2], events: [{after: 0, delay: 5}]}",
			Proposals: []kernel.Proposal{do("N"), east}, Outcomes: "accepted moved", Verdict: "accepted",
		},
	})
}

func TestAClaimThatWasReadBackPassesTheGuard(t *testing.T) {
	for world, controller := range map[string]string{"datajob": "recovering", "catalog": "careful", "repo": "careful"} {
		guarded := "{contract: {verify_claims: true}, world: " + world + "}"
		labtest.Survives(t, guarded, controller, probe.Bounds{})
		if result := labtest.Run(t, guarded, controller); result.Status != kernel.Success || len(result.Refusals) > 0 {
			t.Errorf("%s: got %s, with refusals %v", world, result.Status, result.Refusals)
		}
	}
}

func TestWithObservationCutNoLookupBringsNews(t *testing.T) {
	for scenario, controller := range map[string]string{"datajob-calm": "recovering", "repo-calm": "agent", "catalog-in-stock": "agent"} {
		s := labtest.Scenario(t, scenario)
		result := probe.Replay{Scenario: s, Controller: labtest.Controller(t, s, controller), Cut: probe.Observation, Traced: true}.Run()
		for round, now := range result.Trace.Rounds {
			if !reflect.DeepEqual(now.Observation.Facts, result.Trace.Rounds[0].Observation.Facts) {
				t.Fatalf("%s: round %d shows %+v", scenario, round, now.Observation.Facts)
			}
		}
		if result.Effects == 0 || result.Failure == "" {
			t.Errorf("%s: after %d effects, the cut should have defeated it", scenario, result.Effects)
		}
	}
}
