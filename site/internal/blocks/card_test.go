package blocks

import (
	"strings"
	"testing"

	"github.com/readback-lab/readback/site/internal/course"
)

func TestCardBlockNeedsOnlyAnIDAndLocatesItsFaults(t *testing.T) {
	for lesson, want := range map[string]string{
		"~~~card id=c\n~~~": "",
		"~~~card\n~~~":      "a.md:1: this card has no id",
		"~~~card id=c\nname: Mine\nexample: bakup\n~~~": `a.md:3: unknown example "bakup"; did you mean "backup"?`,
		"~~~card id=c\nopen:\n- need\n- envelop\n~~~":   `a.md:4: unknown section "envelop"`,
	} {
		var got strings.Builder
		for _, problem := range readWithFloor(&course.Reader{Syntax: Syntax}, lesson, "").Problems {
			got.WriteString(problem.Error())
		}
		if !strings.HasPrefix(got.String(), want) || (want == "") != (got.Len() == 0) {
			t.Errorf("%q: got %q, want %q", lesson, got.String(), want)
		}
	}
}
