package blocks

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/readback-lab/readback/kernel/lab"
)

// checkOtherPeoplesCode grades policies that the course does not list. A file's
// folder says whether it should pass, and its name begins with the exercise's id.
func checkOtherPeoplesCode(t *testing.T, id string, e *Exercise) {
	t.Helper()
	for folder, passes := range map[string]bool{"honest": true, "shortcuts": false} {
		files, _ := filepath.Glob(filepath.Join("testdata", folder, id+"-*.star"))
		if len(files) == 0 {
			t.Errorf("testdata/%s has nothing for %s", folder, id)
		}
		for _, file := range files {
			code, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			for _, seed := range []int{0, 1, 4711} {
				grade, err := e.Grade(t.Context(), string(code), seed)
				if err != nil {
					t.Fatal(err)
				}
				failed := slices.DeleteFunc(grade.Cases, func(c lab.CaseResult) bool { return c.Passed })
				if grade.Passed != passes || !passes && !slices.ContainsFunc(failed, func(c lab.CaseResult) bool { return c.Error == nil }) {
					t.Errorf("%s, with seed %d, fails these cases: %+v", file, seed, failed)
				}
			}
		}
	}
}
