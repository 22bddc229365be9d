package browsertest

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestQuestionsAreAnsweredInTheGuidesSandbox(t *testing.T) {
	guide, err := os.ReadFile("../../../docs/instructors.md")
	sandbox := regexp.MustCompile(`sandbox="[^"]*"`).Find(guide)
	if sandbox == nil {
		t.Fatalf("the guide gives no sandbox (%v)", err)
	}
	lesson := Fixture(t, map[string]string{"quiz.md": quizLesson}) + "quiz.html"
	// Frames that are already in a learning platform may lack allow-forms.
	for _, attribute := range []string{string(sandbox), strings.Replace(string(sandbox), " allow-forms", "", 1)} {
		framed := framing(t, attribute+` src="`+lesson+`"`)
		framed.Within("#why").Click("radio", "It never looked again")
		framed.Within("#why").Click("button", "Check")
		framed.Within("#why").See("✓ Right.")
		framed.Within("#return").Fill("textbox", "What is", "8.2")
		framed.Press(kb.Enter)
		framed.Within("#return").See("✓ Right.")
	}
}

func TestOnlyAnOlderBrowserIsToldSo(t *testing.T) {
	const notice = "This browser is too old"
	files := Build(t, map[string]string{"a.md": "# Welcome"})
	p := Open(t, Host(t, "/", files)+"a.html")
	p.See("Welcome")
	p.SeeNo(notice)

	// To an older browser, subgrid is a word like any other.
	older := Files{}
	for name, data := range files {
		older[name] = []byte(strings.ReplaceAll(string(data), "subgrid", "unheard-of"))
	}
	Open(t, Host(t, "/", older)+"a.html").See(notice)
}

// The oldest browsers cannot unfold them from a stylesheet.
func TestACardOpensItsSectionsForPrinting(t *testing.T) {
	p := Open(t, BuiltIn(t)+"card.html")
	const folded = `document.querySelectorAll(".card details:not([open])").length`
	p.WaitFor(folded + ` > 0`)
	p.WaitFor(`dispatchEvent(new Event("beforeprint")), ` + folded + ` === 0`)
	p.WaitFor(`dispatchEvent(new Event("afterprint")), ` + folded + ` > 0`)
}
