package card

import (
	_ "embed"
	"strings"
	"testing"
)

//go:embed testdata/format-1-with-feedback.json
var sampleWithFeedback string

func TestAMeasuredCardAnswersTheThreeQuestions(t *testing.T) {
	for file, wanted := range map[string][]string{
		sampleWithFeedback: {"**Agent.**", "Closed loop: it chooses its next step", "closed through `position`", "Its feedback helps."},
		strings.Replace(sampleWithFeedback, `"actions"`, `"stops"`, 1): {
			"**Agent with a fixed order of steps.**", "Closed loop, fixed order", "- Closure: It chooses its next step.",
		},
		sample: {"measured by an earlier closure test"},
	} {
		c, err := Parse([]byte(file))
		if err != nil {
			t.Fatal(err)
		}
		for _, want := range wanted {
			if page := Markdown(c); !strings.Contains(page, want) {
				t.Errorf("missing %q in\n%s", want, page)
			}
		}
	}
}

func TestAFactsNameCannotBeMarkup(t *testing.T) {
	if _, err := Parse([]byte(strings.Replace(sampleWithFeedback, `"position"`, "\"a` [b](c) `d\"", 1))); err == nil {
		t.Error("it was taken for a name")
	}
}
