// Package lab is the kernel's front door. The terminal, the site generator and
// the browser all reach worlds, instruments and grading through it.
package lab

import (
	"github.com/readback-lab/readback/kernel"
	"github.com/readback-lab/readback/kernel/probe"
)

// A Lab answers requests. Its zero value runs the built-in controllers.
type Lab struct {
	// Watch, if set, hears how long work is going. Returning false cuts the
	// work short, and the reply then says what was covered.
	Watch func(Progress) bool
	// Policy and Exec, if set, serve the fields of Who that have those names.
	Policy, Exec Factory
}

// A Factory makes a controller of a policy's source, or of a command. The lab
// names it.
type Factory func(world *kernel.Definition, source string) kernel.Controller

// Progress says how far a long request has come, in episodes.
type Progress = probe.Progress

// operations lists what a page may ask for.
var operations = map[string]operation{
	"run":           typed(Lab.Run),
	"view":          typed(Lab.View),
	"records":       typed(Lab.records),
	"poke":          typed(Lab.poke),
	"edit":          typed(Lab.edit),
	"drive":         typed(Lab.drive),
	"review":        typed(Lab.review),
	"retry":         typed(Lab.retry),
	"probe":         typed(Lab.Probe),
	"ablate":        typed(Lab.Ablate),
	"break":         typed(Lab.Break),
	"break.size":    typed(Lab.BreakSize),
	"break.view":    typed(Lab.viewBreak),
	"sweep.view":    typed(Lab.ViewSweep),
	"sweep":         typed(Lab.Sweep),
	"reference":     typed(Lab.Reference),
	"mark":          typed(Lab.Mark),
	"bench":         typed(Lab.Bench),
	"discount":      typed(Lab.Discount),
	"grade":         typed(Lab.Grade),
	"score":         typed(Lab.Score),
	"card.judge":    typed(Lab.judgeCard),
	"card.markdown": typed(Lab.cardMarkdown),
}
