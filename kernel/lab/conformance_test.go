package lab_test

import (
	"bytes"
	"encoding/json"
	"os"
	"reflect"
	"testing"

	"github.com/readback-lab/readback/internal/labtest"
	"github.com/readback-lab/readback/kernel/lab"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestClassicEqualsTheReferenceReport(t *testing.T) {
	got := must(json.MarshalIndent(must(lab.Lab{}.Classic()), "", "  "))
	if want := must(os.ReadFile("testdata/classic.json")); !bytes.Equal(append(got, '\n'), want) {
		t.Errorf("the report differs:\n%s", got)
	}
}

func TestCourierAgreesWithTheReference(t *testing.T) {
	type ending struct {
		Status    string `json:"status"`
		Position  [2]int `json:"final_position"`
		Moves     string `json:"moves"`
		Disturbed bool   `json:"disturbance_applied"`
		Safe      bool   `json:"safety_invariant"`
	}
	lines := 0
	for line := range bytes.Lines(must(os.ReadFile("testdata/courier.jsonl"))) {
		lines++
		var reference struct {
			lab.Trial
			ending
		}
		if err := json.Unmarshal(line, &reference); err != nil {
			t.Fatal(err)
		}
		reference.Safe = true
		run := must(lab.Lab{}.Run(lab.RunRequest{Trial: reference.Trial}))
		var got ending
		if err := json.Unmarshal(must(json.Marshal(must(run.Classic()))), &got); err != nil {
			t.Fatal(err)
		}
		for _, step := range run.Steps {
			got.Moves += step.Receipt.Action
		}
		if !reflect.DeepEqual(got, reference.ending) {
			t.Errorf("line %d: got %+v, want %+v", lines, got, reference.ending)
		}
	}
	if lines != 400 {
		t.Errorf("checked %d lines, want 400", lines)
	}
}

func TestCorrectionsToTheReference(t *testing.T) {
	labtest.Check(t, []labtest.Case{
		// A pallet behind the courier is no breach of safety.
		{Scenario: "events: [{after: 3, block: [1, 2]}]", Controller: "closed-loop", Status: "success", Effects: 6, Verdict: "accepted"},
		{Scenario: "goal: [0, 2]", Controller: "open-loop", Status: "success", Effects: 0, Verdict: "accepted"},
	})
}
