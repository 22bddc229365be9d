package query

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

// stub replies with fixed fields and with the request that it was given.
var stub Source = func(request Request) (reply any, err error) {
	err = json.Unmarshal(fmt.Appendf(nil, `{"asked": %q, "effects": 8, "status": "no_safe_path", "failure": null,
		"schedules": 22155, "gates": {"safe": true}, "cell": [2, 1],
		"rows": [{"rate": 0.5, "who": "a", "share": 0.125}, {"rate": 0.5, "who": "b", "share": -1234.5}]}`,
		fmt.Sprint(request)), &reply)
	return reply, err
}

// outcome lets one table hold results and the starts of messages.
func outcome(result any, err error) string {
	if err != nil {
		return "error: " + err.Error()
	}
	return fmt.Sprint(result, ".")
}

func TestFigures(t *testing.T) {
	for source, want := range map[string]string{
		"asked of a on b": "{run a b map[]}.",
		"break.asked on b with events=[block,unblock], depth=2 of a": "{break a b map[depth:2 events:[block unblock]]}.",

		"schedules":                          "22,155.",
		"status as words":                    "no safe path.",
		"failure":                            "none.",
		"gates.safe":                         "true.",
		"cell":                               "2, 1.",
		"rows.count":                         "2.",
		"rows.last.share":                    "-1,234.5.",
		"rows.0.share as percent":            "13%.",
		"rows[rate=0.5,who=a].share as 0.00": "0.13.",
		"":                                   "error: the query is empty",
		"efects":                             `error: unknown field "efects"; did you mean "effects"?`,
		"effects for a":                      `error: "for" is out of place`,
		"effects of":                         `error: "of" is out of place`,
		"effects.count":                      `error: there is no "count" inside the value 8`,
		"gates":                              "error: this field has parts; add one of: .safe",
		"rows":                               "error: this field is a list of 2 records",
		"rows.2":                             `error: a list of 2 has no "2"`,
		"rows[":                              `error: a list of 2 has no "["`,
		"rows[rate=0.5].share":               "error: [rate=0.5] matches 2 entries",
		"status as percent":                  "error: no_safe_path is not a number",
		"effects as persent":                 `error: unknown format "persent"; did you mean "percent"?`,
	} {
		if got := outcome(stub.Figure(source)); !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %s, want %s", source, got, want)
		}
	}
}

func TestKeysHaveNoSeparators(t *testing.T) {
	if got := outcome(stub.Expand("{{schedules}} ± {{effects}}")); got != "22155 ± 8." {
		t.Errorf("got %s", got)
	}
}

func TestConditions(t *testing.T) {
	for source, want := range map[string]string{
		"status is no_safe_path and effects = 8.0": "true",
		"status is not success and effects > 8":    "false",
		"effects < {{schedules}}":                  "true",
		"effects with depth=2 <= 10":               "true",
		"rows.0.share as percent >= 13%":           "true",
		"rows.0.share >= 13%":                      "error",
		"effects is eight":                         "error",
		"status > 3":                               "error",
		"status is a or b":                         "error",
		"effects>3":                                "error",
		"effects > 9 and stats is success":         `error: unknown field "stats"`,
	} {
		if got := outcome(stub.Holds(source)); !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %s, want %s", source, got, want)
		}
	}
}
