// Package lab is the kernel's front door. The terminal, the site generator and
// the browser all reach worlds, instruments and grading through it.
package lab

import "github.com/readback-lab/readback/kernel/probe"

// A Lab answers requests. Its zero value runs the built-in controllers.
type Lab struct {
	// Watch, if set, hears how long work is going. Returning false cuts the
	// work short, and the reply then says what was covered.
	Watch func(Progress) bool
}

// Progress says how far a long request has come, in episodes.
type Progress = probe.Progress

// operations lists what a page may ask for.
var operations = map[string]operation{
	"run":           typed(Lab.Run),
	"view":          typed(Lab.View),
	"poke":          typed(Lab.poke),
	"probe":         typed(Lab.Probe),
	"ablate":        typed(Lab.Ablate),
	"break":         typed(Lab.Break),
	"break.size":    typed(Lab.BreakSize),
	"sweep":         typed(Lab.Sweep),
	"mark":          typed(Lab.Mark),
	"card.judge":    typed(Lab.judgeCard),
	"card.markdown": typed(Lab.cardMarkdown),
}
