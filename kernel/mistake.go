package kernel

import (
	"errors"
	"strconv"
)

// A Mistake is the cause of a policy error, with its place in the policy's source.
type Mistake struct {
	// Line counts from 1, and is 0 if no one line is to blame.
	Line    int    `json:"line"`
	Message string `json:"message"`
}

func (m *Mistake) Error() string {
	if m.Line == 0 {
		return m.Message
	}
	return "line " + strconv.Itoa(m.Line) + ": " + m.Message
}

// Mistake returns the result's Cause as data, or nil if it has none.
func (r Result) Mistake() *Mistake {
	if mistake, ok := errors.AsType[*Mistake](r.Cause); ok || r.Cause == nil {
		return mistake
	}
	return &Mistake{Message: r.Cause.Error()}
}
