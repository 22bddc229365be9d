package site

import (
	"io"
	"path/filepath"
	"strings"
	"testing"
)

func wantIn(t *testing.T, files map[string]string, prefix string, parts ...string) {
	t.Helper()
	var text strings.Builder
	for name, content := range files {
		if strings.HasPrefix(name, prefix) {
			text.WriteString(content)
		}
	}
	for _, part := range parts {
		if !strings.Contains(text.String(), part) {
			t.Errorf("%s lacks %q", prefix, part)
		}
	}
}

func TestFormulasKeepTheirMeaningInPlainText(t *testing.T) {
	out := t.TempDir()
	must(t, build("testdata/math", out))
	site := snapshot(t, out)
	wantIn(t, site, "assets/search.", "Why 2^4 and 1/2 matter", "A quarter is 1/4. What is (2^4)/32?", "in order of log_2 x")
	wantIn(t, site, "hand-in.html", "What is (2^4)/32?")
	wantIn(t, site, "notebook.html", `"b61def0872":"1/2"`)

	// Stored answers and bookmarks hold these, as the first release made them.
	wantIn(t, site, "powers.html", `id="why-24-and-12-matter"`,
		`"12286278fe"`, `["b61def0872","f2bf6d932e"]`, `"5a2f4e85e1"`, `["f2bf6d932e","40f5d51456"]`, `"340fa47fa8"`)

	handIns, report := t.TempDir(), filepath.Join(t.TempDir(), "report")
	write(t, handIns, map[string]string{"1.json": `{"readback": "hand-in", "format": 1, "course": "math", "assignment": "Whole course",
		"student": "1", "made": "2026-01-01T00:00:00Z", "work": {
		"powers#half": {"fingerprint": "12286278fe", "first": ["f2bf6d932e"], "last": ["f2bf6d932e"]},
		"powers#share": {"fingerprint": "340fa47fa8", "first": ["50%"], "last": ["50%"]}}}`})
	course, err := Open("testdata/math")
	must(t, err)
	var marks strings.Builder
	must(t, course.Grade(t.Context(), Grading{HandIns: []string{handIns}, Report: report}, &marks, io.Discard))
	wantIn(t, snapshot(t, report), "index.html", "What is (2^4)/32?", "1/4")
	if !strings.Contains(marks.String(), "1 of 3") {
		t.Errorf("50%% should earn the one point:\n%s", marks.String())
	}
}
