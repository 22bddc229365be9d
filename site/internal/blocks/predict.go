package blocks

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/readback-lab/readback/site/internal/course"
	"github.com/readback-lab/readback/site/internal/question"
)

var dividerPattern = regexp.MustCompile(`(?m)^---+[ \t]*$`)

// readPredict reads a demo's fields, a divider, and a question about the run.
func readPredict(f *course.Fence) course.Block {
	parts := dividerPattern.Split(f.Body, 2)
	if len(parts) < 2 {
		f.Problemf("this predict has no line of ---; write a demo's fields, then ---, then the question")
		return &Question{}
	}
	head := *f
	head.Body = parts[0]
	var fields demoFields
	document := head.Decode(&fields)
	if document == nil {
		return &Question{}
	}
	demo := newDemo(f.Place, document, fields)
	if len(demo.lanes) == 0 {
		return &Question{} // the demo has said why it cannot run
	}
	demo.data.Held = true

	scenario, controller := fields.Scenario, ""
	if len(fields.Scenarios) > 0 {
		scenario = cmp.Or(scenario, fields.Scenarios[0])
	}
	if len(fields.Controllers) == 1 {
		controller = fields.Controllers[0]
	}
	body := question.Text{Source: parts[1], Line: f.Line + 1 + strings.Count(head.Body, "\n")}
	q := readQuestion(f, question.Reader.Predict, body, kernelAt(f.Place).Assuming(scenario, controller))
	q.demo = demo
	return q
}
