package script_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/readback-lab/readback/internal/labtest"
	"github.com/readback-lab/readback/kernel"
	"github.com/readback-lab/readback/kernel/lab"
)

func gradeOn(t *testing.T, scenario, source string) lab.CaseResult {
	t.Helper()
	cases := []lab.Case{{Scenario: labtest.Document(t, scenario), Status: []string{"success"}}}
	grade, err := starlarkLab.Grade(lab.GradeRequest{Exercise: lab.Exercise{Cases: cases}, Who: lab.Who{Policy: source}})
	if err != nil {
		t.Fatal(err)
	}
	return grade.Cases[0]
}

func TestAFailedCasePointsAtASlipThatWasNoError(t *testing.T) {
	for _, c := range []struct{ scenario, statement, says string }{
		{"calm", `return "no_safe_path"`, `write return stop("no_safe_path")`},
		{"calm", `return "east"`, `"east" is not an action; write "E"`},
		{"calm", `return "right"`, "use one of: N, S, E, W"},
		{"calm", `return "stop"`, "return stop("},
		{"calm", `return {"action": "E", "steps": 2}`, `E has the wrong arguments; write "E"`},
		{"catalog-in-stock", `return "lookup"`, `write {"action": "lookup", "item": …}`},
		{"calm", `return "E" if obs.position == [0, 2] else "WAIT"`, "never equals a list"},
		{"calm", `stop("no_safe_path"); return "WAIT"`, "begin it with return"},
	} {
		got := gradeOn(t, c.scenario, "def policy(obs, memory):\n  x = 1\n  "+c.statement)
		if got.Error != nil || got.Advice == nil || got.Advice.Line != 3 || !strings.Contains(got.Advice.Message, c.says) {
			t.Errorf("%s: got the error %v and the advice %v; want line 3 and %q", c.statement, got.Error, got.Advice, c.says)
		}
	}
}

func TestAPolicyThatOutlivesItsSlipsStillPasses(t *testing.T) {
	for _, statement := range []string{
		`return "east"`, `return "no_safe_path"`, `stop("escalated")`,
		`list, str = [1], "a"; x = list == [1] and "a" in str and 1 in list or fail("changed")`,
	} {
		if got := gradeOn(t, "calm", labtest.AfterTwoMoves(statement)); !got.Passed || got.Advice != nil {
			t.Errorf("%s: got %+v", statement, got)
		}
	}
}

func TestAFailedCaseListsTheGatesRefusals(t *testing.T) {
	got := gradeOn(t, "calm", `def policy(obs, memory): return ["up", "E", "up", "UNLOAD"][obs.tick]`)
	want := []lab.Refused{
		{Proposal: "up", Detail: `unknown action "up"; use one of: N, S, E, W, WAIT, SURVEY, UNLOAD`, Times: 2},
		{Proposal: "UNLOAD", Detail: "the contract does not allow UNLOAD", Times: 1},
	}
	if !reflect.DeepEqual(got.Refused, &want) {
		t.Errorf("got %+v", got.Refused)
	}
}

func TestTypesCompareAsInPython(t *testing.T) {
	for test, holds := range map[string]bool{
		"type(1) == int": true, "str == type('a')": true, "type([]) != list": false, "type(obs.position) == tuple": true,
		"type(1.5) in (int, float)": true, "type('a') not in [int, float]": true, "type(True) == int": false, "type(None) == dict": false,
		`type(1) == "int"`: true, `type("a") == "string"`: true, "type(1) == type(2)": true, "int == int": true, "int == float": false,
	} {
		result := play(t, "calm", "def policy(obs, memory): return stop('escalated' if "+test+" else 'refused')")
		if result.Cause != nil || (result.Trace.Last.Proposal.Stop == kernel.Escalated) != holds {
			t.Errorf("%s is not %v (%v)", test, holds, result.Cause)
		}
	}
}

func TestAGuessIsMadeOnlyAtASlipOfTheHand(t *testing.T) {
	for expression, guess := range map[string]string{
		"shortestPath(obs)": "shortest_path", "pirnt(1)": "print", "Len([])": "len", "obs.blocekd": "blocked", "[].apend(1)": ".append",
		"wait()": "", "math.inf": "", "step(1)": "", "dist(1)": "", "pos": "", "point(1)": "", "start": "", "obs.pos": "", "obs.goto": "",
		"[].find(1)": "", `"".size`: "", "set().sort()": "", "sorted([], cmp=1)": "",
	} {
		message := play(t, "calm", "def policy(obs, memory): return "+expression).Mistake().Message
		if _, made, _ := strings.Cut(message, "did you mean "); strings.Trim(made, `"?)`) != guess {
			t.Errorf("%s: got %q, want the guess %q", expression, message, guess)
		}
	}
}

func FuzzAMistakeHasALineOfTheSource(f *testing.F) {
	for _, mistake := range labtest.Mistakes() {
		if len(mistake.Source) < 1000 {
			f.Add(mistake.Source)
		}
	}
	f.Fuzz(func(t *testing.T, source string) {
		got := play(t, "calm", source+"\n\n$").Mistake() // which never parses, so nothing is run
		if lines := strings.Count(source, "\n") + strings.Count(source, "\r") + 3; got.Line < 1 || got.Line > lines {
			t.Errorf("got %+v in %d lines", got, lines)
		}
	})
}
