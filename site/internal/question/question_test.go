package question

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/readback-lab/readback/kernel/lab"
	"github.com/readback-lab/readback/site/internal/course"
	"github.com/readback-lab/readback/site/internal/query"
)

// read takes a block's name and body, in a course where every run has 8 effects.
func read(block string) (Question, error) {
	r := Reader{
		Render: func(text Text) course.Prose { return course.Prose{HTML: fmt.Sprint(text.Line), Text: text.Source} },
		Ask:    func(query.Request) (any, error) { return map[string]any{"effects": 8.0}, nil },
	}
	r.Label = r.Render
	name, body, _ := strings.Cut(block, "\n")
	readers := map[string]func(Text) (Question, error){"check": r.Check, "order": r.Order, "reflect": r.Reflect, "predict": r.Predict}
	return readers[name](Text{Source: body, Line: 1})
}

func mustRead(t *testing.T, block string) Question {
	t.Helper()
	q, err := read(block)
	if err != nil {
		t.Fatalf("%q: %v", block, err)
	}
	return q
}

func TestKeys(t *testing.T) {
	for block, want := range map[string]string{
		"check\nQ\n\n- [ ] a\n  > no\n* [X] b\n  c":                            "choice: b\nc",
		"check\nQ\n- [x] a\n- [] b\n- [x] c":                                   "multiple: a, c",
		"check\nQ\n~~~\n= 1\n~~~\n= {{effects}} | eight\n> yes\n!= 6":          "typed: 8, eight",
		"check\nQ\n- [ ] a\n- [?] b\n  when: effects is 8":                     "choice: b",
		"predict\nQ\n- [?] a\n when: otherwise\n- [?] b\n when: effects > 6":   "predict: b",
		"predict\nQ\n- [?] a\n when: otherwise\n- [?] b\n when: effects > 600": "predict: a",
		"order\nQ\n1. a\n   > first\n2. b\n3) c":                               "order: a, b, c",
	} {
		q := mustRead(t, block)
		var right []string
		for _, id := range q.Key.Right {
			right = append(right, q.Options[slices.IndexFunc(q.Options, func(o Option) bool { return o.ID == id })].Text.Text)
		}
		if q.Key.Kind == "multiple" {
			slices.Sort(right)
		}
		if got := q.Key.Kind + ": " + strings.Join(right, ", "); got != want {
			t.Errorf("%q: got %q, want %q", block, got, want)
		}
	}
}

func TestTextsKeepTheirLines(t *testing.T) {
	q := mustRead(t, "check\n\nQ\n\nmore\n- [x] a\n  > one\n  >\n  > two\n- [ ] b")
	if q.Prompt != (course.Prose{HTML: "2", Text: "Q\n\nmore"}) || q.Options[0].Reason != (course.Prose{HTML: "6", Text: "one\n\ntwo"}) {
		t.Errorf("got %+v", q)
	}
	q = mustRead(t, "reflect\n> quoted\n\nWhy?\n\n> Because.\n")
	if q.Prompt.Text != "> quoted\n\nWhy?\n" || q.Model != (course.Prose{HTML: "5", Text: "Because."}) {
		t.Errorf("got %+v", q)
	}
}

func TestAnOrderNeverStartsSolved(t *testing.T) {
	for _, block := range []string{"order\nQ\n1. a\n2. b", "order\nQ\n1. b\n2. a"} {
		if q := mustRead(t, block); q.Options[0].ID == q.Key.Right[0] {
			t.Errorf("%q is shown in the right order", block)
		}
	}
}

func TestFingerprint(t *testing.T) {
	const original = "check\nWhy 8?\n- [ ] a\n- [x] b"
	want := mustRead(t, original)
	// Students' stored answers hold these, so they must never change.
	if got := want.Fingerprint + " " + want.Key.Right[0]; got != "f8bed4db47 3e23e81600" {
		t.Errorf("got %s", got)
	}
	for block, same := range map[string]bool{
		"check\nWhy\n{{effects}}?\n\n- [x] b\n  > new\n- [ ] a": true,
		"check\nWhy 9?\n- [ ] a\n- [x] b":                       false,
		"check\nWhy 8?\n- [x] a\n- [ ] b":                       false,
		"check\nWhy 8?\n- [ ] c\n- [x] b":                       false,
	} {
		if got := mustRead(t, block); (got.Fingerprint == want.Fingerprint) != same || same && got.Key.Right[0] != want.Key.Right[0] {
			t.Errorf("%q: same question should be %v", block, same)
		}
	}
}

func TestAuthorsMistakes(t *testing.T) {
	for block, want := range map[string]string{
		"check\nQ":                             "0: this check has no answers",
		"check\n- [x] a\n- [ ] b":              "0: the question is missing",
		"check\nQ\n- [ ] a\n- [ ] b":           "0: no option is right",
		"check\nQ\n- [x] a":                    "0: there is nothing to choose",
		"check\nQ\n- [x] a\n- [ ]":             "3: nothing follows [ ]",
		"check\nQ\n- [x] 8\n- [ ] {{effects}}": "3: this option reads the same",
		"check\nQ\n- [x] a\n- b":               "3: this line belongs to no answer",
		"check\nQ\n- [x] a\n= b":               "3: options and typed answers are mixed",
		"check\nQ\n- [x] a\n- [?] b":           "2: [x] and [?] are mixed",
		"check\nQ\n- [x] a\n when: otherwise":  "3: this when: has no option",
		"check\nQ\n!= 6":                       "0: no answer is right",
		"check\nQ\n= 1\n= 1,234":               `3: "1,234" can be read in more than one way`,
		"check\nQ\n= {{efects}}":               `2: unknown field "efects"`,
		"check\nQ\n= {{effects}}\n!= 8":        `3: "8" is also a right answer`,
		"order\nQ\n- a\n- b":                   "0: there is nothing to put in order",
		"reflect\nQ":                           "0: this reflection has no model answer",
		"predict\nQ\n- [x] a\n- [ ] b":         "2: the run decides",
		"predict\nQ\n- [?] a\n- [?] b":         "2: this option has no condition",

		"predict\nQ\n- [?] a\n when: effects < 2\n- [?] b\n when: effects > 9": "2: no option's condition holds",
		"predict\nQ\n- [?] a\n when: effects > 2\n- [?] b\n when: effects < 9": "5: this condition holds, and so does",
	} {
		_, err := read(block)
		if fault, ok := errors.AsType[Fault](err); !ok || !strings.HasPrefix(fmt.Sprint(fault.Line, ": ", err), want) {
			t.Errorf("%q: got %#v, want %s", block, err, want)
		}
	}
}

func TestThePerCentSignIsTakenWhereItIsAskedFor(t *testing.T) {
	for prompt, verdict := range map[string]string{
		"It succeeds in 90% of runs. What is the chance, in per\ncent, of five in a row?": "right",
		"What percentage succeed?": "right",
		"Give the share in %.":     "right",
		"It succeeds in 90% of runs, or 90 per cent. How many of 66 succeed?": "unread",
	} {
		q := mustRead(t, "check\n"+prompt+"\n= 59 ± 1")
		for _, typed := range []string{"59%", "59 %", "59 per cent", "59 Percent."} {
			if mark, err := (lab.Lab{}).Mark(lab.MarkRequest{Key: q.Key, Answer: []string{typed}}); err != nil || mark.Verdict != verdict {
				t.Errorf("%q, %q: got %+v, %v; want %s", prompt, typed, mark, err, verdict)
			}
		}
	}
}
