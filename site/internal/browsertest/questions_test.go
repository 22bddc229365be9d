package browsertest

import (
	"encoding/json"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp/kb"

	"github.com/readback-lab/readback/kernel/lab"
)

const (
	weakerOption = "- [ ] Its planner is weaker\n  > Both use one search.\n"
	lookedOption = "- [x] It never looked again\n  > The pallet came later.\n"
)

var quizLesson = strings.ReplaceAll(`# Quiz

~~~check id=why
Why did it stop?
`+weakerOption+lookedOption+`~~~

~~~check id=evidence
Which are evidence?
- [x] A readback
- [ ] A claim
- [x] The oracle
~~~

~~~check id=return
What is $1 + 0.9 \cdot 8$?
= 8.2
> One now, and 7.2 later.
!= 9
> That leaves out the discount.
~~~

~~~order id=gate
Order the gate.
1. Parse
2. Authorise
~~~

~~~reflect id=worth
When is it not worth it?
> When nothing changes.
~~~

~~~predict id=fate
scenario: pallet
controllers: [open-loop]
---
What happens?
- [?] It arrives
  when: status is success
  > That takes a second look.
- [?] It halts
  when: otherwise
~~~
`, "~~~", "```")

func TestQuestionsAreMarkedKeptAndNoticeEdits(t *testing.T) {
	var published atomic.Value
	publish := func(lesson string) { published.Store(Build(t, map[string]string{"quiz.md": lesson})) }
	publish(quizLesson)
	p := Open(t, Host(t, "/course/", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		published.Load().(Files).ServeHTTP(w, r)
	}))+"quiz.html")
	why, evidence, number := p.Within("#why"), p.Within("#evidence"), p.Within("#return")
	gate, worth := p.Within("#gate"), p.Within("#worth")

	p.SeeNo("Show the answer")
	why.Click("button", "Check")
	why.See("Choose one of the options.")
	why.Click("radio", "Its planner is weaker")
	why.Click("button", "Check")
	why.See("Not quite. Both use one search.")
	why.SeeNo("The pallet came later.")
	why.Click("radio", "It never looked again")
	why.Click("button", "Check")
	why.See("Right, on try 2.")

	evidence.TabTo("checkbox", "A readback")
	p.Press(" " + kb.Enter)
	evidence.See("still missing")
	evidence.TabTo("checkbox", "The oracle")
	p.Press(" " + kb.Enter)
	evidence.See("Right, on try 2.")

	for _, try := range [][2]string{{"8,200", "two ways"}, {"9", "leaves out the discount"}, {"8,20", "Right, on try 2."}} {
		number.Fill("textbox", "What is", try[0])
		p.Press(kb.Enter)
		number.See(try[1])
	}

	gate.TabTo("button", "Move up: Parse")
	p.Press(kb.Enter)
	gate.See("Parse is now 1 of 2.")
	p.WaitFor(`document.activeElement.ariaLabel === "Move up: Parse"`)
	gate.Click("button", "Check")
	gate.See("✓ Right.")

	const words = "<img src=x> calm"
	worth.Click("button", "Compare")
	worth.See("Write your own answer first.")
	worth.Fill("textbox", "When is", words)
	p.Reload()
	worth.SeeNo("When nothing changes.")
	worth.Click("button", "Compare")
	worth.See("When nothing changes.")

	// This is the sample of the stored format.
	stored := Eval[string](p, `JSON.stringify(JSON.parse(localStorage[Object.keys(localStorage).find((key) => key.endsWith("/answer/quiz#return"))]).value)`)
	if want := `{"first":["9"],"firstAt":TIME,"last":["8,20"],"attempts":2,"fingerprint":"a989926394"}`; regexp.MustCompile(`\d{13}`).ReplaceAllString(stored, "TIME") != want {
		t.Errorf("stored %s, want %s", stored, want)
	}

	publish(strings.NewReplacer(weakerOption+lookedOption, lookedOption+weakerOption, "= 8.2", "= 8.3", "not worth it", "wasteful").Replace(quizLesson))
	p.Reload()
	why.See("Right. The pallet came later.")
	gate.See("✓ Right.")
	number.See("This question has changed")
	worth.See("This question has changed")
	if got := Property[string](worth, "textbox", "When is", "value"); got != words {
		t.Errorf("the reflection is now %q", got)
	}
	number.Fill("textbox", "What is", "8.3")
	p.Press(kb.Enter)
	number.See("✓ Right.")
	number.SeeNo("This question has changed")
}

func TestAPredictionComesBeforeItsRun(t *testing.T) {
	url := Fixture(t, map[string]string{"quiz.md": quizLesson}) + "quiz.html"
	p := Open(t, url)
	fate := p.Within("#fate")
	fate.Click("button", "Commit and run")
	fate.See("Choose one of the options.")
	fate.SeeNo("of 3")
	fate.SeeNo("Blocked")
	fate.Click("radio", "It arrives")
	fate.Click("button", "Commit and run")
	fate.See("Not what happened. That takes a second look.")
	fate.See("Step 3 of 3")
	fate.See("Blocked")

	// A reset in another tab hides the outcome again, and the trace with it.
	fate.Click("button", "Trace")
	Eval[any](p.NewTab(url), "localStorage.removeItem(Object.keys(localStorage).find((key) => key.endsWith('#fate'))) ?? 0")
	Call(p, page.BringToFront, struct{}{})
	fate.SeeNo("Blocked")
	fate.SeeNo("Download JSON")
	p.Prefer("prefers-reduced-motion", "reduce")
	fate.Click("radio", "It halts")
	fate.Click("button", "Commit and run")
	fate.See("Step 0 of 3")
	fate.SeeNo("That is what happened")
	fate.Click("button", "Show the result")
	fate.See("That is what happened")
	p.Reload()
	fate.See("That is what happened")
	fate.See("Step 0 of 3")
}

func TestQuestionsReadWithoutScripts(t *testing.T) {
	p := Blank(t)
	Call(p, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	p.Go(Fixture(t, map[string]string{"quiz.md": quizLesson}) + "quiz.html")
	why := p.Within("#why")
	why.See("Why did it stop? Its planner is weaker It never looked again Show the answer")
	why.Click("DisclosureTriangle", "Show the answer")
	why.See("Both use one search.")
	fate := p.Within("#fate")
	fate.SeeNo("Blocked")
	fate.Click("DisclosureTriangle", "Show the answer")
	fate.See("Blocked")
}

func TestBrowserAndGraderMarkAlike(t *testing.T) {
	var requests []Request
	for _, key := range []string{"can't", "été", "8.2 ± 0.05", "1234"} {
		for _, typed := range []string{" Can’t ", "E\u0301te\u0301", "8,25", "8.15", "8.2500001", "1,234", "1.234", "1 234"} {
			body, _ := json.Marshal(lab.MarkRequest{Key: lab.Key{Kind: "typed", Right: []string{key}}, Answer: []string{typed}})
			requests = append(requests, Request{"mark", string(body)})
		}
	}
	replies := Replies(t, "base", requests)
	for i, request := range requests {
		if want := (lab.Lab{}).Handle(request.Op, []byte(request.Body)); replies[i] != string(want) {
			t.Errorf("%s: the browser says %s, the grader %s", request.Body, replies[i], want)
		}
	}
	if !slices.ContainsFunc(replies, func(reply string) bool { return strings.Contains(reply, `"right"`) }) {
		t.Errorf("nothing was marked right: %s", replies[0])
	}
}
