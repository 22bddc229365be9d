package blocks

import (
	"cmp"

	"github.com/readback-lab/readback/kernel/lab"
)

// What an activity is worth unless its assignment says otherwise.
const (
	usualPoints    = 1
	exercisePoints = 5
)

// Scoring makes a Question course.Scored.
func (q *Question) Scoring() (lab.Task, string) {
	return lab.Task{Points: usualPoints, Fingerprint: q.Fingerprint, Key: &q.Key}, q.Prompt.Text
}

// Scoring makes an Exercise course.Scored.
func (e *Exercise) Scoring() (lab.Task, string) {
	return lab.Task{Points: exercisePoints, Fingerprint: e.Fingerprint, Exercise: &e.Exercise, Starter: e.Starter}, cmp.Or(e.Title, e.Task.Text)
}

// Scoring makes a Card course.Scored.
func (c *Card) Scoring() (lab.Task, string) {
	return lab.Task{Points: usualPoints, Card: &c.Start}, cmp.Or(c.Start.Name, "Closure card")
}
