package card

import (
	_ "embed"
	"encoding/json"
	"reflect"
	"strings"
	"testing"
)

//go:embed testdata/format-1.json
var sample string

func TestFormatOneStillReads(t *testing.T) {
	c, err := Parse([]byte(sample))
	if err != nil {
		t.Fatal(err)
	}
	page := Markdown(c)
	for _, want := range []string{
		"# Closure card: Courier\n",
		"**Open-loop actuator.**",
		"- Closure: Declared yes, but measured no.",
		"| No | measured | No swapped action made it choose differently (15 tried).<br>Declared: Yes. It plans a route |",
		"| What does it see? | The floor |",
		"| One system |",
		"| Witness of the verdict | After step 1 the two worlds differ. |",
		"| Cable cut: effect | plan exhausted; effects: 0 |",
	} {
		if !strings.Contains(page, want) {
			t.Errorf("missing %q in\n%s", want, page)
		}
	}
}

func TestExportedCardsImportUnchanged(t *testing.T) {
	for id, example := range Examples() {
		file, err := json.Marshal(example)
		if err != nil {
			t.Fatal(err)
		}
		if c, err := Parse(file); err != nil || !reflect.DeepEqual(c, example) {
			t.Errorf("%s came back as %v, %v", id, c, err)
		}
	}
}

func TestBadFilesAreRefusedWithTheirCause(t *testing.T) {
	edit := func(from, to string) string { return strings.Replace(sample, from, to, 1) }
	for _, test := range []struct{ file, want string }{
		{"", "line 1 is not valid JSON"},
		{sample[:100], "line 6 is not valid JSON"},
		{sample + "}", "is not valid JSON"},
		{`[1]`, "not a closure card"},
		{`{"format": 1, "steps": []}`, "not a closure card"},
		{`{"kind": "closure-card", "format": 2, "answers": []}`, "has format 2"},
		{edit(`"format": 1,`, ""), "no format number"},
		{edit(`"name"`, `"title"`), `unknown field "title"`},
		{edit(`"Courier"`, `7`), "name cannot hold a JSON number"},
		{edit(`"closure":`, `"closur":`), `answers: unknown question "closur"; did you mean "closure"?`},
		{edit(`"yes"`, `"perhaps"`), `answers.closure: unknown value "perhaps"; use one of: yes, no`},
		{edit(`"value": "one"`, `"text": "far"`), "answers.reach: this question takes a value"},
		{edit("The floor", strings.Repeat("é", MaxText+1)), "answers.sees: this text has 2001 characters"},
		{edit(actuator, workflow), "measurement.verdict: unknown verdict"},
		{edit("15", "-1"), "measurement: a count"},
		{edit(`"witness"`, `"goal"`), "lacks the two runs of its witness"},
		{sample + strings.Repeat(" ", maxFileBytes), "over 4 MB"},
	} {
		if _, err := Parse([]byte(test.file)); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %q", err, test.want)
		}
	}
}
