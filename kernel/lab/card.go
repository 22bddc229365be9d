package lab

import (
	"github.com/readback-lab/readback/kernel/card"
)

// A cardFile carries a card as the text of its file, so that one from storage
// or from disk passes the same checks.
type cardFile struct {
	File string `json:"file"`
}

type judgedCard struct {
	Card    card.Card    `json:"card"`
	Verdict card.Verdict `json:"verdict"`
}

func judged(c card.Card) judgedCard { return judgedCard{c, card.Judge(c)} }

func (Lab) judgeCard(request cardFile) (judgedCard, error) {
	c, err := card.Parse([]byte(request.File))
	if err != nil {
		return judgedCard{}, err
	}
	return judged(c), nil
}

func (Lab) cardMarkdown(request cardFile) (string, error) {
	c, err := card.Parse([]byte(request.File))
	if err != nil {
		return "", err
	}
	return card.Markdown(c), nil
}
