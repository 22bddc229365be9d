package lab

import "github.com/readback-lab/readback/kernel/internal/quiz"

// A Key is all that marking needs to know of a question.
type Key = quiz.Key

// A Mark is the judgement of one answer: right, wrong, written or unread.
type Mark = quiz.Mark

// A MarkRequest holds an answer as the student gave it: the ids of options, or
// one text.
type MarkRequest struct {
	Key    Key      `json:"key"`
	Answer []string `json:"answer"`
}

// Mark judges an answer. An error is a fault of the key, never of the answer.
func (Lab) Mark(request MarkRequest) (Mark, error) {
	return quiz.Judge(request.Key, request.Answer)
}
