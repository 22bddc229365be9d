package lab

import (
	"fmt"
	"strings"

	"github.com/readback-lab/readback/kernel/card"
	"github.com/readback-lab/readback/kernel/probe"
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

func (Lab) judgeCard(request cardFile) (judgedCard, error) {
	c, err := card.Parse([]byte(request.File))
	if err != nil {
		return judgedCard{}, err
	}
	return judgedCard{c, card.Judge(c)}, nil
}

func (Lab) cardMarkdown(request cardFile) (string, error) {
	c, err := card.Parse([]byte(request.File))
	if err != nil {
		return "", err
	}
	return card.Markdown(c), nil
}

// measurementOf puts a probe's findings in the card's terms. whole is the run
// that was probed.
func measurementOf(r *ProbeReport, who Who, whole probe.Replay) *card.Measurement {
	m := &card.Measurement{
		Subject: fmt.Sprintf("%s in a %s scenario", r.Controller, whole.Scenario.Definition.Name),
		Verdict: string(r.Verdict), Swaps: r.Tried.Swaps, Events: r.Tried.Events,
		Witness: r.Witness.onCard(), Halts: r.StopsOrRetries.onCard(), Goal: goalWitness(who, whole),
		Feedback: string(r.Feedback), Helped: r.Helped, HelpedInFaults: r.HelpedInFaults, Hurt: r.Hurt, Disturbances: r.Disturbances,
		Trial: Trial{whole.Scenario.Document(), who},
	}
	if r.Through != nil {
		m.By, m.Through = r.Through.By, r.Through.Names
	}
	for _, row := range r.Ablation {
		cut := card.Cut{Cable: string(row.Cable), Ending: "no change"}
		if row.Cable == "" {
			cut.Cable = "none"
		}
		if row.Cable == "" || row.Changed {
			cut.Ending = fmt.Sprintf("%s; effects: %d", strings.ReplaceAll(string(row.Status), "_", " "), row.Effects)
		}
		m.Cuts = append(m.Cuts, cut)
	}
	return m
}

func (w *Witness) onCard() *card.Witness {
	if w == nil {
		return nil
	}
	return &card.Witness{Summary: w.Summary, Step: w.Step, Runs: []any{w.Runs[0], w.Runs[1]}}
}

// goalWitness finds the first proposal that changes when the goal is lost.
func goalWitness(who Who, whole probe.Replay) *card.Witness {
	whole.Traced = true
	cut := whole
	cut.Cut = probe.Criterion
	with, without := whole.Run().Trace.Decisions(), cut.Run().Trace.Decisions()
	for i := range min(len(with), len(without)) {
		if !with[i].Proposal.Same(without[i].Proposal.Choice) {
			trial := Trial{whole.Scenario.Document(), who}
			return &card.Witness{
				Summary: fmt.Sprintf("The second run loses its goal after the first step. In step %d it proposes something else.", i+1),
				Step:    i + 1, Runs: []any{RunRequest{Trial: trial}, RunRequest{Trial: trial, Cut: cut.Cut}},
			}
		}
	}
	return nil
}
