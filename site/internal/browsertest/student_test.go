package browsertest

import (
	"slices"
	"strings"
	"sync"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/readback-lab/readback/content"
	"github.com/readback-lab/readback/site/internal/blocks"
	"github.com/readback-lab/readback/site/internal/course"
	"github.com/readback-lab/readback/site/internal/pages"
	"github.com/readback-lab/readback/site/internal/question"
)

// builtInCourse is where a student gets the answers, so that no test holds a copy.
var builtInCourse = sync.OnceValue(func() *course.Course {
	reader := course.Reader{Syntax: blocks.Syntax, Reserved: pages.Reserved()}
	return reader.Read(content.FS, "built-in", "")
})

// instrumentStarts names the button that starts each kind of instrument.
var instrumentStarts = map[string]string{
	"probe": "Run the closure test", "ablation": "Cut each cable in turn", "break": "Break it", "sweep": "Run the sweep",
}

// A student works on a part of a page, with the mouse or by keyboard alone. The
// page must prefer reduced motion, so that no run ends before it is asked to.
type student struct {
	*Page
	keyboard bool
}

func (s student) in(selector string) student { return student{s.Within(selector), s.keyboard} }

func (s student) at(activity course.Activity) student { return s.in("#" + activity.ID) }

func (s student) use(role, name string) {
	s.t.Helper()
	if !s.keyboard {
		s.Click(role, name)
		return
	}
	s.TabTo(role, name)
	if role == "link" {
		s.Press(kb.Enter)
	} else {
		s.Press(" ")
	}
}

func (s student) write(name, text string) {
	s.t.Helper()
	if !s.keyboard {
		s.Fill("textbox", name, text)
		return
	}
	s.TabTo("textbox", name)
	// The command is given by name, since its keys differ from system to system.
	Call(s.Page, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Commands: []string{"selectAll"}})
	Call(s.Page, input.InsertText, input.InsertTextParams{Text: text})
}

// nameOf is what a screen reader calls a control labelled so. Mathematics is
// spoken in other words, and then any name will do.
func nameOf(label course.Prose) string {
	if strings.Contains(label.HTML, "<math") {
		return ""
	}
	return strings.Join(strings.Fields(label.Text), " ")
}

func (s student) option(option question.Option) student {
	return s.in("[data-option=" + quote(option.ID) + "]")
}

// answer gives options by their ids, or a text, and asks for the mark.
func (s student) answer(q *blocks.Question, answer []string) {
	s.t.Helper()
	form := s.in("form.question")
	switch q.Key.Kind {
	case "reflect":
		form.write("", answer[0])
		form.use("button", "Compare with a model answer")
		form.See("A model answer")
		return
	case "typed":
		text, _, _ := strings.Cut(answer[0], "±")
		form.write("", text)
	case "order":
		form.arrange(q.Options, answer)
	default:
		form.choose(q, answer)
	}
	if q.Key.Kind == "predict" {
		form.use("button", "Commit and run")
		s.See("Step 0 of")
		form.use("button", "Show the result")
	} else {
		form.use("button", "Check")
	}
	s.WaitFor(form.in(".question-status strong").scope)
}

func (s student) choose(q *blocks.Question, answer []string) {
	s.t.Helper()
	for i, option := range q.Options {
		switch {
		case !slices.Contains(answer, option.ID):
		case q.Key.Kind == "multiple":
			s.option(option).use("checkbox", nameOf(option.Text))
		case s.keyboard: // Tab stops only once in a group of radio buttons
			s.option(q.Options[0]).use("radio", nameOf(q.Options[0].Text))
			s.Press(strings.Repeat(kb.ArrowDown, i))
		default:
			s.option(option).use("radio", nameOf(option.Text))
		}
	}
}

func (s student) arrange(shown []question.Option, order []string) {
	s.t.Helper()
	unplaced := slices.Clone(shown)
	for _, id := range order {
		i := slices.IndexFunc(unplaced, func(option question.Option) bool { return option.ID == id })
		for range i {
			s.option(unplaced[i]).use("button", "Move up")
		}
		unplaced = slices.Delete(unplaced, i, i+1)
	}
}

// run tries a policy on an exercise's cases.
func (s student) run(policy string) {
	s.t.Helper()
	s.write("Policy code", policy)
	if s.keyboard {
		s.Press(kb.Enter, chromedp.ModifierCtrl)
		s.Press(kb.Escape)
	} else {
		s.Click("button", "Run")
	}
}

// measure runs an instrument, and opens the run that its result offers.
func (s student) measure(kind string) {
	s.t.Helper()
	s.use("button", instrumentStarts[kind])
	result := s.in(".instrument-result")
	s.WaitFor(result.in("[role=alert]:not(.message)").scope)
	if kind != "sweep" && kind != "break" && Eval[bool](s.Page, "Boolean("+result.in("button").scope+")") {
		result.use("button", "")
	}
	s.SeeNo("Starting…")
}
