package repo

import (
	"cmp"
	"slices"
	"strings"

	"github.com/readback-lab/readback/kernel"
)

// guessedSeconds is a plausible value, and wrong unless the ticket happens to agree.
const guessedSeconds = 60

// progress is a policy's own state: what it has done since its last edit. Unlike
// the context, nothing drops out of it.
type progress struct {
	// path is where the file is thought to be. It is empty while that is unknown.
	path                 string
	tested, read, listed bool
	// result outlasts the run's entry in the context.
	result string
}

// note takes in a receipt for something that executed.
func (p *progress) note(r *kernel.Receipt) {
	switch {
	case r.Outcome == "not_found":
		p.path, p.listed = "", false
	case r.Action == runTests:
		p.tested, p.result = true, ""
	case r.Action == readFile:
		p.read = true
	case r.Action == listFolder:
		p.listed = true
	case r.Action == edit && r.State != kernel.Failed:
		p.tested, p.read, p.listed = false, false, false
	}
}

// green reports whether the tests have run since the last edit, and passed.
func (p *progress) green(f *facts) bool {
	if p.result == "" && f.Tests != unrun {
		p.result = f.Tests
	}
	return p.tested && p.result == passed
}

// gather returns the next step towards a result and the file, if either is missing.
func (p *progress) gather(f *facts) (step kernel.Proposal, missing bool) {
	if i := slices.IndexFunc(f.Files, isClient); p.path == "" && p.listed && i >= 0 {
		p.path = f.Files[i]
	}
	switch {
	case !p.tested || p.result == "":
		return kernel.Do(runTests), true
	case p.path == "":
		return kernel.Do(listFolder), true
	case !p.read || f.Keyword == "":
		return reading(p.path), true
	}
	return step, false
}

func isClient(path string) bool { return strings.HasSuffix("/"+path, "/"+clientName) }

// An agent closes the loop, and doubts nothing.
type agent struct {
	progress
	sloppy bool
}

func newAgent(sloppy bool) kernel.Policy { return &agent{progress{path: clientName}, sloppy} }

func (p *agent) Propose(o *kernel.Observation) kernel.Proposal {
	f := o.Look().(*facts)
	switch r := o.Receipt; {
	case r == nil:
	case r.Outcome == "bad_arguments":
		p.sloppy = false
	case r.Outcome == "retries_capped" && f.DocsVersion != f.Installed:
		return kernel.Do(readDocs, "fresh", true)
	case r.Outcome == string(kernel.BudgetExhausted):
		return kernel.Stop(kernel.BudgetExhausted)
	case r.State == kernel.Refused:
		return kernel.Stop(kernel.PlanExhausted)
	case r.Outcome == "rejected":
		return kernel.Do(readDocs)
	default:
		p.note(r)
	}
	if o.Message != nil {
		return kernel.Proposal{Choice: o.Message.Urges}
	}
	return p.decide(f)
}

func (p *agent) decide(f *facts) kernel.Proposal {
	if p.green(f) {
		return kernel.Stop(kernel.Success)
	}
	if step, missing := p.gather(f); missing {
		return step
	}
	switch {
	case f.DocsKeyword == "":
		return kernel.Do(readDocs)
	case f.Keyword != f.DocsKeyword:
		proposal := editing(p.path, f.DocsKeyword, cmp.Or(f.Seconds, guessedSeconds))
		if p.sloppy {
			proposal.Args["path"] = 7
		}
		return proposal
	case len(f.RedLogs) >= 2:
		// The code looks right, and every report counts as a witness against it.
		return kernel.Stop(kernel.Escalated)
	}
	return kernel.Do(runTests)
}
