package site

import (
	"io"
	"maps"
	"os"
	"strings"
	"testing"
)

func TestASiteAndAReportNeverMeet(t *testing.T) {
	top := t.TempDir()
	write(t, top, map[string]string{
		"course/course.yaml": "id: c", "course/a.md": "```check id=q\nWhy?\n\n= because\n```",
		"hand-in.html": `{"readback": "hand-in", "format": 1, "course": "c", "student": "1", "work": {}}`,
	})
	course, err := Open(top + "/course")
	must(t, err)
	build := func(folder string) error { return course.Build(folder, "") }
	report := func(folder string) error {
		return course.Grade(t.Context(), Grading{HandIns: []string{top + "/hand-in.html"}, Report: folder}, io.Discard, io.Discard)
	}
	for _, folder := range []string{"site", "site", "site/second", "mixed-site"} {
		must(t, build(top+"/"+folder))
	}
	for _, folder := range []string{"report", "report", "mixed-report"} {
		must(t, report(top+"/"+folder))
	}
	must(t, os.CopyFS(top+"/mixed-site/a/marks", os.DirFS(top+"/report")))
	must(t, os.CopyFS(top+"/mixed-report/site", os.DirFS(top+"/site")))
	must(t, os.CopyFS(top+"/uploaded", os.DirFS(top+"/site")))
	must(t, os.Remove(top+"/uploaded/.readback.json"))
	link := t.TempDir() + "/link"
	must(t, os.Symlink(top+"/site/assets", link))
	before := snapshot(t, top)

	refuses := func(write func(string) error, cause string, folders ...string) {
		t.Helper()
		for _, folder := range folders {
			if err := write(folder); err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("%s: got %v, want %q", folder, err, cause)
			}
		}
	}
	t.Chdir(top)
	refuses(build, "holds a grading report", "report", "report/", "report/new/site", "mixed-site")
	refuses(report, "the site that students see", "site", "site/marks", "site/a/b", "new/../site/marks", link+"/marks", "uploaded/marks", "mixed-report")
	t.Chdir(link)
	refuses(report, "the site that students see", "marks", "../marks")
	if !maps.Equal(before, snapshot(t, top)) {
		t.Error("a refusal changed files")
	}
}
