// Package lab is the kernel's front door. The terminal, the site generator and
// the browser all reach worlds, instruments and grading through it.
package lab

// A Lab answers requests. Its zero value runs the built-in controllers.
type Lab struct {
	// Watch, if set, hears how long work is going. Returning false cuts the
	// work short, and the reply then says what was covered.
	Watch func(Progress) bool
}

// Progress says how far a long request has come, in episodes.
type Progress struct {
	Done     int `json:"done"`
	Total    int `json:"total"`
	Failures int `json:"failures"`
}

// operations lists what a page may ask for.
var operations = map[string]operation{
	"mark":          typed(Lab.Mark),
	"card.judge":    typed(Lab.judgeCard),
	"card.markdown": typed(Lab.cardMarkdown),
}
