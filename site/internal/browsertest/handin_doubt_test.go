package browsertest

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/readback-lab/readback/internal/labtest"
	"github.com/readback-lab/readback/kernel/lab"
)

func TestAPassOutlivesAChangeToItsExercise(t *testing.T) {
	const failing = "def policy(obs, memory):\n    return 'E'"
	lesson := exerciseLesson
	for _, id := range []string{"harder", "retried"} {
		lesson += strings.Replace(exerciseLesson, "id=loop", "id="+id, 1)
	}
	name := strings.Repeat("A very long name ", 6)
	p := Open(t, Fixture(t, map[string]string{"course.yaml": "id: loop\nassignments: [{name: " + name + ", include: [a]}]", "a.md": lesson})+"hand-in.html")
	keep := func(id string, value map[string]any) {
		record, _ := json.Marshal(map[string]any{"format": 1, "kind": "exercise", "id": id, "updated": 1, "value": value})
		Eval[string](p, fmt.Sprintf(`localStorage[%s] = %s`, quote("readback/loop/exercise/"+id), quote(string(record))))
	}
	now := Eval[string](p, `/"fingerprint":"(\w+)"/.exec(document.documentElement.textContent)[1]`)
	keep("a#loop", map[string]any{"code": "tinkering", "passed": true, "fingerprint": "earlier", "passedCode": labtest.ClosedLoop})
	keep("a#harder", map[string]any{"code": "tinkering", "passed": true, "fingerprint": "earlier", "passedCode": failing})
	keep("a#retried", map[string]any{"code": "tinkering", "passed": false, "fingerprint": now, "passedCode": failing})
	p.Reload()
	p.See("5 of 15 points")
	p.See("10 more in doubt")

	p.Fill("textbox", "Your name", "Student One")
	p.Fill("textbox", "Student id", "s1234567")
	file, data := p.Download("button", "Download")
	if !strings.HasPrefix(file, "loop-a-very-long-name") || !strings.HasSuffix(file, "-s1234567-hand-in.json") || len(file) > 80 {
		t.Errorf("the file is named %s", file)
	}
	var handIn struct {
		Tasks []string
		Work  map[string]lab.Work
	}
	if err := json.Unmarshal(data, &handIn); err != nil || len(handIn.Tasks) != 3 || handIn.Work["a#loop"].Code != labtest.ClosedLoop || handIn.Work["a#retried"].Code != failing {
		t.Errorf("the hand-in is %s", data)
	}
}

func TestPagesSayWhenTheyCannotSeeEachOthersWork(t *testing.T) {
	const warning = "cannot see your work on other pages"
	folder := t.TempDir()
	for name, data := range Build(t, map[string]string{"a.md": assignedQuestions, "b.md": "Words."}) {
		file := filepath.Join(folder, name)
		if os.MkdirAll(filepath.Dir(file), 0o755) != nil || os.WriteFile(file, data, 0o644) != nil {
			t.Fatal("cannot write", file)
		}
	}
	url := "file://" + filepath.ToSlash(folder) + "/"
	p := Open(t, url+"hand-in.html")
	p.See("0 of 6 points")
	p.SeeNo(warning)

	p.BeforeLoad(`Object.defineProperty(navigator, "userAgent", { value: "Gecko/20100101 Firefox/140.0" })`)
	for _, page := range []string{"index.html", "b.html", "notebook.html", "card.html", "hand-in.html"} {
		p.Go(url + page)
		p.See(warning)
		p.SeeNo("0 of ")
	}
	p.See("a hand-in would be empty")
	p.WaitFor(`document.querySelector("[data-action=download]").disabled`)
}

func TestACardIsNamedForWhatItLastMeasured(t *testing.T) {
	p := Open(t, BuiltIn(t)+"card.html")
	Eval[bool](p, `(window.confirm = () => true)()`)
	measure := func(controller, wantName string) {
		t.Helper()
		p.Choose("Controller", controller)
		p.Click("button", "Measure")
		p.See("Measured " + controller + " in pallet.")
		p.WaitFor(`document.querySelector(".card-name input").value === ` + quote(wantName))
	}
	Eval[bool](p, `document.querySelector(".cards-measure").open = true`)
	p.Choose("Scenario", "pallet")
	measure("open-loop", "open-loop in pallet")
	measure("closed-loop", "closed-loop in pallet")
	p.Fill("textbox", Eval[string](p, `document.querySelector(".card-name input").labels[0].textContent.trim()`), "My courier")
	measure("open-loop", "My courier")
}
