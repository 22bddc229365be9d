package gradebook

import (
	"encoding/csv"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/readback-lab/readback/site/internal/course"
)

// without is a hand-in without the answers to these questions.
func without(file string, ids ...string) string {
	return regexp.MustCompile(`(?m)^ +"a#(`+strings.Join(ids, "|")+`)": .*\n`).ReplaceAllString(file, "")
}

// asked is a hand-in that lists the tasks of its page.
func asked(file, ids string) string {
	return strings.Replace(file, `"work"`, `"tasks": ["`+strings.Join(strings.Fields(ids), `", "`)+`"], "work"`, 1)
}

// madeFor is a later hand-in of the sample's student.
func madeFor(assignment, work string) string {
	return fmt.Sprintf(`{"readback": "hand-in", "format": 1, "course": "sample", "assignment": %q, "name": "Élève Un", "student": "00123",
		"made": "2026-04-01T00:00:00Z", "work": {%s}}`, assignment, work)
}

const rightChoice = `"a#choice": {"fingerprint": "d01a33ecda", "first": ["b7585adbd1"], "last": ["b7585adbd1"]}`

func TestAHandInForNoAssignmentSaysWhy(t *testing.T) {
	c := &course.Course{Assignments: []course.Assignment{{Name: "HW 1"}, {Name: "HW 2"}}}
	c.ID = "ours"
	for id, want := range map[string]string{"ours": `a.json was made for "Week 1"`, "theirs": `a.json is from the course "theirs"`} {
		submission := Submission{File: "a.json", HandIn: HandIn{Course: id, Assignment: "Week 1"}}
		if _, err := choose(c, "", []Submission{submission}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestADoubtfulMarkIsNeverANumber(t *testing.T) {
	const withheld = ""
	for name, c := range map[string]struct {
		files        []string
		points, note string
	}{
		"a renamed lesson":                  {[]string{edited(`"a#`, `"old#`)}, withheld, "0 of 12 points are sure, and 12 are flagged"},
		"a renamed lesson and assignment":   {[]string{edited(`"a#`, `"old#`, "Week 1", "Unit 1")}, withheld, "12 are flagged"},
		"a renamed lesson in the whole":     {[]string{edited(`"a#`, `"old#`, "Week 1", "Whole course")}, withheld, "12 are flagged"},
		"a renamed question":                {[]string{edited("a#typed", "a#old")}, withheld, "since the hand-in was made: a#typed"},
		"a changed question":                {[]string{edited("3884c99087", "0")}, withheld, "3 are flagged"},
		"code that fails a harder exercise": {[]string{edited("715f5ffeac", "0", plan, `route = [\"E\"]`)}, withheld, "5 are flagged"},
		"an added question":                 {[]string{asked(without(sample, "typed"), "a#choice a#why a#loop a#mine")}, withheld, "3 are flagged"},
		"a skipped question":                {[]string{without(sample, "typed")}, "9", ""},
		"one skipped, and one deleted":      {[]string{asked(edited("a#typed", "a#gone"), "a#choice a#typed a#gone a#why a#loop a#mine")}, "9", "a#gone"},
		"a deleted question":                {[]string{edited(`"a#why"`, `"a#gone": {}, "a#why"`)}, "12", "a#gone"},
		"a renamed assignment":              {[]string{without(edited("Week 1", "Unit 1"), "typed")}, "9", `made for "Unit 1"`},
		"the whole course":                  {[]string{madeFor("Whole course", rightChoice)}, "2", "Whole course"},
		"only another, renamed":             {[]string{madeFor("Old exam", rightChoice)}, withheld, "10 are flagged"},
		"a later file for another, renamed": {[]string{sample, madeFor("Old exam", rightChoice)}, "12", `which was made for "Old exam"`},
		"two that were both renamed":        {[]string{edited("Week 1", "Unit 1"), madeFor("Old exam", rightChoice)}, withheld, "remove one"},
		"two in one message":                {[]string{sample + edited("00123", "9")}, withheld, "more than one hand-in"},
		"one pasted twice":                  {[]string{sample + sample}, "12", ""},
	} {
		files := map[string]string{}
		for i, file := range c.files {
			files[fmt.Sprint(i)] = file
		}
		class := weekOne(t, files)
		records := must(csv.NewReader(strings.NewReader(csvOf(class))).ReadAll())
		if got := records[1]; len(records) != 2 || got[2] != c.points || !strings.Contains(got[5], c.note) {
			t.Errorf("%s: got %q, want %q points and the note %q", name, records[1:], c.points, c.note)
		}
		sheet, _, _ := imported(class, "ID number\n123\n")
		if _, got, _ := strings.Cut(sheet, "\n123,,"); strings.TrimSpace(got) != c.points || c.points == withheld && strings.Contains(sheet, "123") {
			t.Errorf("%s: the import is %q, want %q points", name, sheet, c.points)
		}
	}
}

func TestWorkForOtherActivitiesIsRefused(t *testing.T) {
	class := graded(t, sampleCourse(), "Exam", 0, saved(t, map[string]string{"a": without(edited("Week 1", "Unit 1"), "choice")}))
	if got := fmt.Sprint(class.Rows[0].Refusal); !strings.Contains(got, `none of its work is in "Exam"`) {
		t.Errorf("the refusal is %s", got)
	}
}

func TestTheInstructorSettlesDoubts(t *testing.T) {
	const roster = "ID number\n123\n7\n"
	for earned, want := range map[bool]string{false: "123,,9\n7,,0\n", true: "123,,12\n7,,0\n"} {
		class := weekOne(t, map[string]string{"changed": edited("3884c99087", "0"), "empty": strings.Replace(madeFor("Week 1", ""), "00123", "7", 1)})
		if _, lists, _ := imported(class, roster); !strings.Contains(lists, withheldList+" (2)") || !strings.Contains(lists, "holds no work") {
			t.Errorf("undecided, the lists are %s", lists)
		}
		class.Decide(earned)
		if got, _, _ := imported(class, roster); got != "ID number,Name,Week 1\n"+want {
			t.Errorf("with the points earned (%t), the import is %q", earned, got)
		}
	}
}

func TestWhatARosterSaysOfAMark(t *testing.T) {
	class := weekOne(t, map[string]string{"1": edited("Élève Un", "Kit Rowan", "00123", "6"), "2": edited("Élève Un", "Mo Tern", "00123", "student7")})
	const (
		canvasHead    = "Student,ID,SIS User ID,SIS Login ID,Section,Week 1 (77)\nPoints Possible,,,,,10\n"
		worksheetHead = "Identifier,Full name,Grade (Week 1),Last modified (grade)\n"
		moodleHead    = "Email address,Name,Week 1\n"
	)
	for _, c := range []struct{ file, old, changed, sheet, says string }{
		{"canvas-excused", "", "", canvasHead, "Rowan, Kit (bb): excused"},
		{"canvas-excused", "EX", " ex", canvasHead, "excused"},
		{"canvas-excused", "EX", "7.50", canvasHead + `"Rowan, Kit",6,,bb,A,10` + "\n", "7.50 becomes 10"},
		{"canvas-excused", `"Rowan, Kit",6,,bb,A,EX`, `"Other, Ann",6,,bb,A,9`, canvasHead, "has a mark, and the hand-in with this id is from Kit Rowan"},
		{"canvas-not-assigned", "", "", canvasHead, "Rowan, Kit (bb): not assigned"},
		{"canvas-column-without-id", "", "", "Student,ID,SIS User ID,SIS Login ID,Section,Week 1\nPoints Possible,,,,,20\n\"Rowan, Kit\",6,,,A,20\n", "to the platform's 20"},
		{"canvas-column-without-id", "Quiz 3", "Week 1 (5)", "", "could be this assignment"},
		{"moodle-worksheet-named-grade", "", "", worksheetHead + "Participant 5,\"Tern, Mo\",100,-\n", "to the platform's 100"},
		{"moodle-worksheet-named-grade", "Yes", "No", worksheetHead, "the grade is locked"},
		{"moodle-worksheet-named-grade", "Grade (Week 1)", "Mark", "", `the column "Grade"`},
		{"moodle-export-unscaled", "", "", moodleHead + "student7@example.org,\"Tern, Mo\",12\n", "12 of 12 would count as 12%"},
	} {
		roster := strings.Replace(string(must(os.ReadFile("testdata/rosters/"+c.file+".csv"))), c.old, c.changed, 1)
		sheet, lists, err := imported(class, roster)
		if sheet != c.sheet || !strings.Contains(fmt.Sprint(lists, err), c.says) {
			t.Errorf("%s with %q gives\n%s%s%v\nwant\n%s%s", c.file, c.changed, sheet, lists, err, c.sheet, c.says)
		}
	}
}
