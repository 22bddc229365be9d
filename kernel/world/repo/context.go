package repo

import "slices"

// The kinds of entry in a context. It holds at most one of each.
const (
	ticketEntry = "ticket"
	testsEntry  = "tests"
	fileEntry   = "file"
	folderEntry = "folder"
	docsEntry   = "docs"
)

var entries = []string{ticketEntry, testsEntry, fileEntry, folderEntry, docsEntry}

// admit makes an entry the newest. If there is no room, the oldest drops out and
// its facts go with it.
func (f *facts) admit(entry string, room int) {
	f.Context = append(slices.DeleteFunc(slices.Clone(f.Context), func(held string) bool { return held == entry }), entry)
	if len(f.Context) <= room {
		return
	}
	switch f.Context[0] {
	case ticketEntry:
		f.Seconds = 0
	case testsEntry:
		f.Tests, f.Passed, f.Total, f.RedLogs = unrun, 0, 0, []int{}
	case fileEntry:
		f.Keyword, f.Value = "", 0
	case folderEntry:
		f.Files = []string{}
	case docsEntry:
		f.DocsKeyword, f.DocsVersion = "", 0
	}
	f.Context = f.Context[1:]
}

// report records a run of the tests, and returns the facts.
func (f *facts) report(failures, total int) *facts {
	f.Tests, f.Passed, f.Total = failed, total-failures, total
	if failures == 0 {
		f.Tests, f.RedLogs = passed, []int{}
	}
	return f
}

// witnesses counts the separate logs behind the reported failures.
func (f *facts) witnesses() int { return len(slices.Compact(slices.Clone(f.RedLogs))) }
