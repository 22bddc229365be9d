package gradebook

import (
	"fmt"
	"strings"
	"testing"
)

const canvas = `Student,ID,SIS User ID,SIS Login ID,Section,Week 1 (55),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,100.00,(read only)
"Un, Élève",501,00123,one@example.edu,A,,
"Two, Student",502,00124,two@example.edu,A,,
"Three, Student",503,00125,three@example.edu,A,80.00,
"Four, Student",504,00126,four@example.edu,A,,
"Student, Test",599,,4c96f8db,A,,
`

func imported(class *Class, roster string) (sheet, lists string, err error) {
	r, err := parseRoster("roster.csv", []byte(roster))
	if err != nil {
		return "", "", err
	}
	layout, err := r.ImportFor(class, 0)
	if err != nil {
		return "", "", err
	}
	m := layout.Match()
	var marks, rest strings.Builder
	must(0, m.WriteCSV(&marks))
	must(0, m.WriteLists(&rest, true))
	return marks.String(), rest.String(), nil
}

func TestRosters(t *testing.T) {
	class := weekOne(t, map[string]string{
		"1": sample,
		"2": edited("Élève Un", "Student Two", "00123", "TWO", `["8"]`, `["9"]`),
		"4": edited("Élève Un", "Student Four", "00123", "126"), "slip": edited("Élève Un", "Other", "00123", "00126"),
		"stranger": edited("00123", "777"),
	})
	const want = `Student,ID,SIS User ID,SIS Login ID,Section,Week 1 (55)
Points Possible,,,,,100
"Un, Élève",501,00123,one@example.edu,A,100
"Two, Student",502,00124,two@example.edu,A,75
`
	_, lists, _ := imported(class, canvas)
	for _, line := range []string{"scaled from 12 points", "hand-in (1)\n  Three, Student (00125)", "roster (1)\n  Élève Un (777)", "Duplicate (1)\n  Four, Student"} {
		if !strings.Contains(lists, line) {
			t.Errorf("%q is not in:\n%s", line, lists)
		}
	}
	change := func(text string, oldNew ...string) string { return strings.NewReplacer(oldNew...).Replace(text) }
	for roster, want := range map[string]string{
		canvas: want,
		"\ufeffsep=;\r\n" + change(canvas, ", ", ", ", ",", ";", "100.00", "100,00", "\n", "\r\n") + ";;;\r\n": want,
		utf16("Marks\n\n" + change(canvas, ", ", ", ", ",", "\t")):                                             want,
		change(canvas, "00123", `="00123"`, "501", "501.0"):                                                    want,
		change(canvas, ",001", ",1"):                                                                           change(want, ",001", ",1"),
		change(canvas, "Week 1", "Week 2"):                                                                     change(want, " (55)", "", "100", "12", "75", "9"),
		change(canvas, "Student,ID", "LastName,FirstName,ID", `"`, "", "Possible", "Possible,"):                want,

		"First name,Last name,ID number,Email address,Course total (Real)\nÉlève,Un,123,one@example.edu,-\n":                                                  "Email address,Name,Week 1\none@example.edu,\"Un, Élève\",12\n",
		"Identifier,Full name,Email address,Status,Grade,Maximum Grade,Last modified (grade)\nParticipant 8,Student Two,two@example.edu,Submitted,,10.00,-\n": "Identifier,Full name,Grade,Last modified (grade)\nParticipant 8,Student Two,7.5,-\n",

		change(canvas, "00124", "1.24E+11"): "roster.csv:5: a spreadsheet has rounded",
		change(canvas, "É", "\xc9"):         "roster.csv:4: this is not UTF-8",
		change(canvas, `"Two, Student"`, "Two, Student", "two@example.edu,A,,", "two@example.edu,A,,1"): "roster.csv:5: this row has more cells",
		change(canvas, `"Two, Student"`, "Two, Student"):                                                "roster.csv:5: the ID",
		change(canvas, "100.00", `"1,000"`):                                                             "roster.csv:3: \"Week 1 (55)\" is out of",
		change(canvas, "Current Score", "week 1 (56)"):                                                  "roster.csv: both",
		"Identifier,Grade\nParticipant 8,\n":                                                            "roster.csv: the column",
		"Name,Mark\n":                                                                                   "roster.csv: there is no header",
		zipped(map[string]string{"xl/workbook.xml": ""}):                                                "roster.csv: this is a workbook",
	} {
		if got, _, err := imported(class, roster); got != want && !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("%q\ngives %s%v\nwant %s", roster, got, err, want)
		}
	}
}
