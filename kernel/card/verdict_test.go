package card

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

// declared builds a card from words like "closure=yes", each with evidence.
func declared(words string) Card {
	c := New("")
	for word := range strings.FieldsSeq(words) {
		row, value, _ := strings.Cut(word, "=")
		c.Answers[row] = Answer{value, "seen"}
	}
	return c
}

// rowsIn names the rows of one of the verdict's lists.
func rowsIn(verdict Verdict, id string) string {
	var rows []string
	for _, list := range verdict.Lists {
		for _, remark := range list.Remarks {
			if list.ID == id {
				rows = append(rows, remark.Row)
			}
		}
	}
	return strings.Join(rows, " ")
}

func TestWorkedCards(t *testing.T) {
	want := map[string]string{
		"thermostat-live":      "agent reversible_effect yes",
		"thermostat-timer":     "open_loop_actuator simulation no",
		"thermostat-unplugged": "monitor drafts no",
		"thermostat-replay":    "calculation read_only no",
		"backup":               "open_loop_actuator simulation undetermined",
		"backup-verified":      "agent reversible_effect yes",
		"tool-call":            "calculation simulation undetermined",
		"human-approved":       "agent drafts undetermined",
	}
	got := map[string]string{}
	for id, example := range Examples() {
		verdict := Judge(example)
		got[id] = verdict.Class.ID + " " + verdict.Release.ID + " " + verdict.Need.ID
		if err := example.validate(); err != nil || rowsIn(verdict, "contradictions") != "" {
			t.Errorf("%s: error %v, contradictions %q", id, err, rowsIn(verdict, "contradictions"))
		}
	}
	if !maps.Equal(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func TestClass(t *testing.T) {
	for _, test := range []struct{ answers, class, deciding, contradictions string }{
		{"", undetermined, "closure effect reacts", ""},
		{"closure=yes", agent, "", ""},
		{"closure=yes goal=no authority=no", agent, "", ""},
		{"observation=yes policy=yes readback=yes", undetermined, "closure", ""},
		{"observation=no effect=yes", actuator, "", ""},
		{"closure=no readback=yes halts=yes", actuator, "", ""},
		{"effect=no reacts=yes", monitor, "", ""},
		{"effect=no", undetermined, "reacts", ""},
		{"effect=no policy=no", calculation, "", ""},
		{"effect=yes flowchart=yes", workflow, "", ""},
		{"closure=yes flowchart=yes", workflow, "", ""},
		{"effect=no reacts=no flowchart=yes", calculation, "", ""},
		{"closure=yes readback=no effect=yes", actuator, "", "closure"},
	} {
		verdict := Judge(declared(test.answers))
		if verdict.Class.ID != test.class || rowsIn(verdict, "deciding") != test.deciding || rowsIn(verdict, "contradictions") != test.contradictions {
			t.Errorf("%q: %s, deciding %q, contradictions %q", test.answers, verdict.Class.ID, rowsIn(verdict, "deciding"), rowsIn(verdict, "contradictions"))
		}
	}
}

// fillings returns every way of giving each unknown among rows one of choices.
func fillings(v values, rows []string, choices ...string) []values {
	if len(rows) == 0 {
		return []values{v}
	}
	if v[rows[0]] != unknown {
		return fillings(v, rows[1:], choices...)
	}
	var all []values
	for _, choice := range choices {
		filled := maps.Clone(v)
		filled[rows[0]] = choice
		all = append(all, fillings(filled, rows[1:], choices...)...)
	}
	return all
}

func TestUndeterminedOnlyWhenAnUnknownDecides(t *testing.T) {
	rows := []string{closure, effect, reacts, observation, policy, readback}
	impossible := func(v values) bool { return !maps.Equal(v.infer(), v) }
	for _, partial := range fillings(values{}, append(rows, flowchart), yes, no, unknown) {
		outcomes := map[string]bool{}
		for _, complete := range slices.DeleteFunc(fillings(partial, rows, yes, no), impossible) {
			class, _ := complete.classify()
			outcomes[class.ID] = true
		}
		class, _ := partial.infer().classify()
		if len(outcomes) > 1 && class.ID != undetermined || len(outcomes) == 1 && !outcomes[class.ID] {
			t.Fatalf("%v is %s, but could turn out as %v", partial, class.ID, outcomes)
		}
	}
}

func TestReleaseFollowsEvidenceAndNotAgency(t *testing.T) {
	const drafts = "environment=yes stop=yes authority=yes goal=yes endings=yes freshness=yes "
	const widest = drafts + "state=yes readback=yes duplicates=yes postconditions=yes containment=yes period=yes "
	bare := declared(widest)
	bare.Answers[authority] = Answer{yes, " "}
	for _, test := range []struct {
		card           Card
		stage, lacking string
	}{
		{declared("closure=yes"), "simulation", "environment stop authority"},
		{declared(widest + "closure=no flowchart=yes"), "reversible_effect", ""},
		{declared(widest + "authority=no"), "simulation", "authority"},
		{bare, "simulation", "authority"},
		{declared(widest + "freshness="), "read_only", "freshness"},
		{declared(widest + "duplicates=no"), "drafts", "duplicates"},
		{declared(widest + "reversibility=irreversible"), "drafts", "reversibility"},
	} {
		verdict := Judge(test.card)
		if verdict.Release.ID != test.stage || rowsIn(verdict, "lacking") != test.lacking {
			t.Errorf("got %s lacking %q, want %s lacking %q", verdict.Release.ID, rowsIn(verdict, "lacking"), test.stage, test.lacking)
		}
	}
}

func TestEveryNoWithholdsAClaimAndPredictsAFailure(t *testing.T) {
	for _, question := range questions() {
		if !question.Evidenced || question.ID == flowchart {
			continue
		}
		verdict := Judge(declared(question.ID + "=no"))
		if !strings.Contains(rowsIn(verdict, "failures"), question.ID) {
			t.Errorf("a no for %s predicts no failure", question.ID)
		}
		if question.ID != halts && !strings.Contains(rowsIn(verdict, "withheld"), question.ID) {
			t.Errorf("a no for %s withholds no claim", question.ID)
		}
	}
}

func TestMeasurementOverrulesAndFlagsDeclarations(t *testing.T) {
	for class, contradictions := range map[string]string{
		agent:       "observation effect",
		actuator:    "closure effect",
		monitor:     "observation closure",
		calculation: "closure",
	} {
		c := declared("closure=yes observation=no effect=no")
		c.Measurement = &Measurement{Verdict: class, Witness: &Witness{}}
		verdict := Judge(c)
		if verdict.Class.ID != class || rowsIn(verdict, "contradictions") != contradictions {
			t.Errorf("measured %s: %s, contradictions %q", class, verdict.Class.ID, rowsIn(verdict, "contradictions"))
		}
		for row, reading := range verdict.Measured {
			if (reading.Witness != nil) != (reading.Value == yes) {
				t.Errorf("measured %s: %s is %q with witness %v", class, row, reading.Value, reading.Witness)
			}
		}
	}
}
