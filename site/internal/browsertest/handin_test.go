package browsertest

import (
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/readback-lab/readback/internal/labtest"
	"github.com/readback-lab/readback/site"
)

const assignedQuestions = `
~~~check id=which
Which looks again?

- [ ] The open loop
- [x] The closed loop
~~~

~~~check id=count
How many effects?

= 8
~~~

~~~predict id=guess
scenario: pallet
controllers: [open-loop]
---
What happens?

- [?] It arrives
  when: status is success
- [?] It crashes
  when: otherwise
~~~

~~~reflect id=why
Why?

> It never looks.
~~~

~~~card id=mine
~~~

~~~check id=skipped
And then?

= 1
~~~
`

func TestHandsInAnAssignment(t *testing.T) {
	const markup = `<img src=x>  & <b>été</b>`
	course, inbox := t.TempDir(), t.TempDir()
	write := func(folder, name, text string) {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	files := map[string]string{
		"course.yaml": "id: loop\nassignments: [{name: Week 1, include: [a], attempt: first, points: {check: 2}}]",
		"a.md":        exerciseLesson + strings.Replace(exerciseLesson, "id=loop", "id=second", 1) + assignedQuestions,
	}
	for name, text := range files {
		write(course, name, text)
	}
	url := Fixture(t, files)
	p := Open(t, url+"a.html")
	for i, option := range []string{"The open loop", "The closed loop"} {
		p.Within("#which").Click("radio", option)
		p.Within("#which").Click("button", "Check")
		p.WaitFor(fmt.Sprintf(`localStorage["readback/loop/answer/a#which"]?.includes('"attempts":%d') === true`, i+1))
	}
	p.Within("#count").Fill("textbox", "How many", "8")
	p.Within("#count").Click("button", "Check")
	p.Within("#guess").Click("radio", "It arrives")
	p.Within("#guess").Click("button", "Commit and run")
	p.Within("#why").Fill("textbox", "Why", markup)
	p.Within("#mine").Fill("textbox", "What", "Boils water.")
	loop := p.Within("#loop")
	loop.Fill("textbox", "Policy code", labtest.ClosedLoop)
	loop.Click("button", "Run")
	loop.See("Every case passed.")
	loop.Fill("textbox", "Policy code", "tinkering")
	// The second exercise fails, whatever its record claims.
	p.Within("#second").Fill("textbox", "Policy code", "def policy(obs, memory):\n    return 'E'")
	Eval[string](p, `{ const key = "readback/loop/exercise/a#second"; localStorage[key] = localStorage[key].replace('"passed":false', '"passed":true') }`)

	p.Go(url + "hand-in.html")
	p.See("10 of 19 points")
	p.See("1 missing")
	shown := Eval[[]string](p, `[...document.querySelectorAll(".handin-points")].map((cell) => cell.textContent.split(" ")[0])`)
	p.Click("button", "Download")
	p.See("Enter your name first.")
	p.Fill("textbox", "Your name", markup)
	p.Fill("textbox", "Student id", "1")
	_, file := p.Download("button", "Download")
	write(inbox, "renamed", strings.ReplaceAll(string(file), `"code"`, `"passed": true, "code"`))
	p.Fill("textbox", "Student id", "2")
	p.Click("button", "Copy as text")
	write(inbox, "onlinetext.html", "<p>Here it is: "+Property[string](p, "textbox", "The hand-in as text", "value")+"</p>")

	source, err := site.Open(course)
	if err != nil {
		t.Fatal(err)
	}
	var marks strings.Builder
	report := filepath.Join(t.TempDir(), "report")
	if err := source.Grade(t.Context(), site.Grading{HandIns: []string{inbox}, Report: report, CSV: true}, &marks, &marks); err != nil {
		t.Fatal(err)
	}
	rows, _ := csv.NewReader(strings.NewReader(marks.String())).ReadAll()
	if want := strings.Fields("5 0 0 2 1 1 1 0"); len(rows) != 3 || !slices.Equal(shown, want) || !slices.Equal(rows[1][7:], shown) || !slices.Equal(rows[2][7:], shown) {
		t.Errorf("the page showed %v, want %v; grade gives\n%s", shown, want, marks.String())
	}

	p.Go("file://" + filepath.ToSlash(report) + "/index.html")
	p.See("The open loop")
	p.See("2 of 2 failed")
	p.Click("link", "<img")
	p.See("Boils water.")
	p.See("<b>été</b>")
	p.Click("button", "Replay Pallet")
	p.WaitFor(`document.querySelector(".exercise-replay svg.scene") !== null`)

	t.Run("the report is accessible", func(t *testing.T) {
		a := newAuditor(t)
		a.Go("file://" + filepath.ToSlash(report) + "/index.html")
		a.unfold()
		a.audit("html")
		a.Click("link", "<img")
		a.Click("button", "Replay Pallet")
		a.unfold()
		a.audit("html")
	})
}
