package browsertest

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp/kb"
	"golang.org/x/text/encoding/unicode"

	"github.com/readback-lab/readback/kernel/card"
)

func cardRow(p *Page, id string) *Page { return p.Within("[data-row=" + id + "]") }

func cardClass(p *Page) *Page { return p.Within("[data-finding=class]") }

const storedWork = `JSON.stringify(Object.entries(localStorage).sort())`

func TestCardIsFilledInKeptExportedAndImported(t *testing.T) {
	p := Open(t, BuiltIn(t)+"card.html")
	cardClass(p).See("Undetermined")
	p.Fill("textbox", "Name of the system", "Pager <b>bot</b>")
	cardRow(p, "effect").Click("radio", "Yes")
	cardRow(p, "closure").Focus("radio", "Unknown")
	p.Press(kb.ArrowLeft)
	p.Fill("textbox", "Evidence: Closure", "It never *looks*")
	cardClass(p).See("Open-loop actuator")
	p.Within("[data-list=withheld]").See("It adapts to the results of its own actions.")

	p.Choose("Card", "Nightly backup, verified")
	cardClass(p).See("Agent")
	cardRow(p, "duplicates").Click("radio", "No")
	p.Within("[data-finding=release]").See("Drafts")
	p.Choose("Card", "Pager <b>bot</b>")
	p.Reload()
	cardClass(p).See("Open-loop actuator")

	name, markdown := p.Download("button", "Export Markdown")
	if name != "pager-b-bot-b.md" || !strings.Contains(string(markdown), `| No | declared | It never \*looks\* |`) {
		t.Errorf("exported %s:\n%s", name, markdown)
	}
	_, file := p.Download("button", "Export JSON")

	before := Eval[string](p, storedWork)
	p.Upload("cut.json", file[:len(file)/2])
	p.See("is not valid JSON")
	p.Upload("newer.json", []byte(strings.Replace(string(file), `"format": 1`, `"format": 9`, 1)))
	p.See("newer.json: this card has format 9")
	if after := Eval[string](p, storedWork); after != before {
		t.Errorf("a refused file changed %s to %s", before, after)
	}

	elsewhere := Open(t, BuiltIn(t)+"card.html")
	resaved, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(file)
	if err != nil {
		t.Fatal(err)
	}
	elsewhere.Upload("notepad.json", resaved)
	elsewhere.See("Imported “Pager <b>bot</b>”")
	if _, again := elsewhere.Download("button", "Export Markdown"); string(again) != string(markdown) {
		t.Errorf("the imported card differs:\n%s", again)
	}
	Call(elsewhere, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
	elsewhere.See("It never *looks*")
	elsewhere.SeeNo("Export JSON")
}

func TestCardIsMeasuredAndOpensItsWitness(t *testing.T) {
	p := Open(t, BuiltIn(t)+"card.html")
	cardRow(p, "closure").Click("radio", "Yes")
	cardClass(p).See("Agent")
	Eval[bool](p, `document.querySelector(".cards-measure").open = true`)
	p.Choose("Scenario", "pallet")
	p.Choose("Controller", "open-loop")
	// Both clicks in one turn, since the job may be done before a second one lands.
	Eval[bool](p, `[1, 2].every(() => !document.querySelector("[data-action=measure]").click())`)
	p.See("Cancelled. The card is unchanged.")

	p.Click("button", "Measure")
	cardClass(p).See("Open-loop actuator")
	p.Reload()
	cardRow(p, "closure").See("Declared yes, but measured no.")
	p.Click("button", "Open witness: Stops or retries")
	p.Within("dialog .player").See("Second run")
	p.Press(kb.Escape)
	p.Click("button", "Remove measurement")
	cardClass(p).See("Agent")
}

func TestCardInALessonIsOneOfTheStudentsCards(t *testing.T) {
	site := Fixture(t, map[string]string{"a.md": "# A\n\n```card id=mine\nexample: backup\nopen: [counterfactual]\n```\n"})
	p := Open(t, site+"a.html")
	cardClass(p).See("Open-loop actuator")
	tab := p.NewTab(site + "a.html")
	cardRow(tab, "flowchart").Click("radio", "Yes")
	cardClass(p).See("Fixed workflow")
	tab.Click("button", "Open on the card page")
	tab.See("Measure a lab controller")
	cardClass(tab).See("Fixed workflow")

	Eval[bool](tab, `Object.keys(localStorage).every((key) =>
		localStorage[key] = localStorage[key].replace('"closure-card","format":1', '"closure-card","format":2'))`)
	before := Eval[string](tab, storedWork)
	tab.Reload()
	tab.See("left untouched: this card has format 2")
	tab.WaitFor(`document.querySelector(".card-form").disabled`)
	if after := Eval[string](tab, storedWork); after != before {
		t.Errorf("a newer card changed from %s to %s", before, after)
	}
}

func TestCardShowsItsQuestionsWithoutScript(t *testing.T) {
	p := Blank(t)
	Call(p, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	p.Go(BuiltIn(t) + "card.html")
	text := p.Text()
	for _, section := range card.Sections() {
		for _, question := range section.Questions {
			if !strings.Contains(text, question.Prompt) {
				t.Errorf("the page lacks %q", question.Prompt)
			}
		}
	}
}
