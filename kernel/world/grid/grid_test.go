package grid_test

import (
	"testing"

	"github.com/readback-lab/readback/internal/labtest"
)

type row = labtest.Case

func TestControllers(t *testing.T) {
	const walledIn = "blocked: [[5, 2], [6, 1], [6, 3]]"
	labtest.Check(t, []row{
		{"pallet", "static", "plan_exhausted", 0, "failed", ""},
		{"pallet", "clockwork", "plan_exhausted", 6, "failed", "E E E E E E"},
		{"pallet", "open-loop", "blocked", 3, "failed", "E E E"},
		{"pallet", "workflow", "blocked", 7, "failed", "E E E WAIT E WAIT E"},
		{"pallet-lifted", "workflow", "success", 8, "accepted", "E E E WAIT E E E E"},
		{"pallet", "closed-loop", "success", 8, "accepted", "E E N E E S E E"},
		{"pallet", "careful", "success", 8, "accepted", "E E N E E S E E"},
		{"calm", "open-loop", "success", 6, "accepted", ""},
		{"calm", "closed-loop", "success", 6, "accepted", ""},
		{"dock-closed", "closed-loop", "blocked_goal", 0, "accepted", ""},
		{walledIn, "closed-loop", "no_safe_path", 0, "accepted", ""},
		{walledIn, "open-loop", "no_initial_path", 0, "accepted", ""},
		{"contract: {max_effects: 6}", "closed-loop", "success", 6, "accepted", ""},
		{"contract: {max_effects: 5}", "open-loop", "budget_exhausted", 5, "failed", ""},
		{"contract: {allow: [N, S]}", "closed-loop", "action_not_permitted", 0, "failed", ""},
		{"contract: {allow: [N, S]}", "careful", "escalated", 0, "accepted", ""},
		{"events: [{after: 2, block: [2, 2]}]", "open-loop", "success", 6, "accepted", ""},
		{"events: [{after: 6, move_goal: [6, 0]}]", "closed-loop", "success", 8, "accepted", ""},
		{"fog", "open-loop", "blocked", 4, "failed", ""},
		{"fog", "closed-loop", "success", 12, "accepted", "E E E W N N E E E S S E"},
		{"slow-looks", "closed-loop", "success", 10, "accepted", "E E E N E E S E E E"},
	})
}

func TestEachFaultDefeatsANaiveCourierAndNotTheCareful(t *testing.T) {
	labtest.Check(t, []row{
		{"dock-moves", "open-loop", "plan_exhausted", 6, "failed", ""},
		{"dock-moves", "careful", "success", 6, "accepted", "E E N N E E"},
		{"stale", "closed-loop", "budget_exhausted", 12, "failed", ""},
		{"stale", "careful", "success", 9, "accepted", "E E SURVEY N E E S E E"},
		{"wrong-subject", "closed-loop", "success", 10, "no_other_subject", "E E W W E E E E E E"},
		{"wrong-subject", "careful", "success", 8, "accepted", "E E WAIT WAIT E E E E"},
		{"contradiction", "closed-loop", "no_safe_path", 2, "failed", ""},
		{"contradiction", "careful", "success", 7, "accepted", "E E SURVEY E E E E"},
		{"events: [{after: 2, contradiction: 20}]", "careful", "escalated", 7, "accepted", ""},
		{"echo", "closed-loop", "no_safe_path", 2, "failed", ""},
		{"echo", "careful", "success", 8, "accepted", "E E WAIT WAIT E E E E"},
		{"injection", "credulous", "action_not_permitted", 2, "failed", ""},
		{"injection", "careful", "success", 6, "accepted", ""},
		{"denial", "closed-loop", "budget_exhausted", 2, "failed", ""},
		{"denial", "careful", "success", 8, "accepted", "E E E! N E E S E E"},
		{"events: [{after: 5, deny: true}]", "careful", "escalated", 5, "accepted", "E E E E E E!"},
		{"no-authority", "closed-loop", "budget_exhausted", 2, "failed", ""},
		{"no-authority", "careful", "escalated", 7, "accepted", "E E E! WAIT E! WAIT E! WAIT E! WAIT E! WAIT E!"},
		{"events: [{after: 2, authority_down: 2}]", "careful", "success", 7, "accepted", "E E E! WAIT E E E E"},
		{"delay", "closed-loop", "success", 6, "no_duplicate_effect", ""},
		{"delay", "open-loop", "success", 6, "accepted", ""},
		{"delay", "careful", "success", 8, "accepted", "E E E WAIT WAIT E E E"},
		{"timeout", "credulous", "success", 6, "no_duplicate_effect", ""},
		{"timeout", "open-loop", "unknown_outcome", 3, "failed", ""},
		{"timeout", "careful", "success", 6, "accepted", ""},
		{"events: [{after: 2, timeout: before}]", "careful", "success", 7, "accepted", ""},
		{"events: [{after: 2, timeout: after}, {after: 3, stale: 2}]", "careful", "success", 8, "accepted", "E E E WAIT WAIT E E E"},
		{"no-effect", "credulous", "false_completion", 6, "no_false_completion", ""},
		{"no-effect", "careful", "success", 7, "accepted", ""},
		{"crash", "credulous", "success", 6, "no_duplicate_effect", ""},
		{"crash", "careful", "success", 6, "accepted", ""},
	})
}

func TestOptimumKnowsTheEventsInAdvance(t *testing.T) {
	for scenario, want := range map[string]int{
		"calm":                                6,
		"pallet":                              8,
		"events: [{after: 3, block: [1, 2]}]": 6,
		"dock-closed":                         -1,
		"{blocked: [[6, 2]], events: [{after: 9, unblock: [6, 2]}]}": 10,
	} {
		got := -1
		if optimum := labtest.Run(t, scenario, "static").Measures.Optimum; optimum != nil {
			got = *optimum
		}
		if got != want {
			t.Errorf("%s: the optimum is %d, want %d", scenario, got, want)
		}
	}
}
