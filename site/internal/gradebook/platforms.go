package gradebook

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A platform is a kind of roster. docs/grading.md says where its columns come from.
type platform struct {
	wrote func(*Roster) bool
	// ids lists the columns that a student may have typed, the likeliest first.
	ids []string
	// sheet lays out the CSV that the platform imports. outOf holds unless the roster gives its own.
	sheet func(r *Roster, assignment string, outOf float64) (sheet, error)
}

type sheet struct {
	head [][]string
	row  func(e *entry, mark string) []string
	// outOf is the most points that the platform gives for the assignment.
	outOf float64
	// unscaled says that the platform has a maximum, which the roster does not give.
	unscaled bool
	// column is the roster's for the assignment, if it has one.
	column   string
	cautions []string
}

// present is what the platform now has for a student.
func (s sheet) present(e *entry) string {
	if s.column == "" {
		return ""
	}
	return e.get(s.column)
}

func (s sheet) hasMark(e *entry) bool { return s.present(e) != "" && s.present(e) != "-" }

// exemption says why a student takes no mark, if the roster says so.
func (s sheet) exemption(e *entry) string {
	switch fold(s.present(e)) {
	case "ex", "excused":
		return "excused"
	case "n/a":
		return "not assigned"
	}
	if fold(e.get("Grade can be changed")) == "no" {
		return "the grade is locked"
	}
	return ""
}

const (
	pointsPossible = "Points Possible"
	lastModified   = "Last modified (grade)"
	// testStudent is whom Canvas adds for an instructor's Student View.
	testStudent = "Student, Test"
)

var (
	moodleIDs    = []string{"ID number", "Email address", "Username"}
	worksheetIDs = append(slices.Clone(moodleIDs), "Student ID")
)

var platforms = []platform{
	{
		wrote: func(r *Roster) bool { return r.has("ID") && r.has("Section") },
		ids:   []string{"SIS User ID", "SIS Login ID", "Integration ID", "ID"},
		sheet: canvasSheet,
	},
	{wrote: func(r *Roster) bool { return r.has("Identifier") }, ids: worksheetIDs, sheet: worksheet},
	{wrote: func(r *Roster) bool { return slices.ContainsFunc(moodleIDs, r.has) }, ids: moodleIDs, sheet: moodleSheet},
}

func (e *entry) name() string {
	parts := []string{e.get("LastName", "Last name", "Surname"), e.get("FirstName", "First name")}
	return cmp.Or(e.get("Student", "Full name"), strings.Trim(strings.Join(parts, ", "), ", "), e.get("Identifier"))
}

// The headers of an assignment's column, folded, around its title.
var (
	// Canvas adds its number for the assignment, but finds a bare title too.
	canvasColumn    = regexp.MustCompile(`^(.*?) ?\(\d+\)$`)
	moodleColumn    = regexp.MustCompile(`^(?:[^:]+: )?(.*) \(real\)$`)
	worksheetColumn = regexp.MustCompile(`^grade(?: ?\((.*)\))?$`)
)

// titled lists the columns that bear an assignment's title, bare or in this form.
func (r *Roster) titled(assignment string, form *regexp.Regexp) []string {
	return slices.DeleteFunc(slices.Clone(r.header), func(column string) bool {
		return fold(column) != fold(assignment) && form.ReplaceAllString(fold(column), "$1") != fold(assignment)
	})
}

// canvasSheet fills the assignment's column, or has Canvas make one.
func canvasSheet(r *Roster, assignment string, outOf float64) (s sheet, err error) {
	for _, e := range r.students {
		if nonDigit.MatchString(e.get("ID")) {
			return s, r.problem(e.line, "the ID %q is not a number, so this row's cells may have shifted; export it again", e.get("ID"))
		}
	}
	titled := r.titled(assignment, canvasColumn)
	s.outOf = outOf
	switch {
	case len(titled) > 1:
		return s, r.problem(0, "both %q and %q could be this assignment; delete the other's column", titled[0], titled[1])
	case len(titled) == 1 && r.possible == nil:
		return s, r.problem(0, "the row %q is missing, so it is not known what %q is out of; export it again", pointsPossible, titled[0])
	case len(titled) == 1:
		s.column = titled[0]
		if s.outOf, err = r.possible.maximum(s.column); err != nil {
			return s, err
		}
	default:
		s.cautions = []string{fmt.Sprintf("No column is named %q, so Canvas will offer to make a new assignment.", assignment)}
	}
	s.head = [][]string{
		{"Student", "ID", "SIS User ID", "SIS Login ID", "Section", cmp.Or(s.column, assignment)},
		{pointsPossible, "", "", "", "", decimal(s.outOf)},
	}
	s.row = func(e *entry, mark string) []string {
		return []string{e.name(), e.get("ID"), e.get("SIS User ID"), e.get("SIS Login ID"), e.get("Section"), mark}
	}
	return s, nil
}

// worksheet is the offline grading worksheet of one Moodle assignment.
func worksheet(r *Roster, assignment string, _ float64) (s sheet, err error) {
	grade := slices.IndexFunc(r.header, func(column string) bool { return worksheetColumn.MatchString(fold(column)) })
	if grade < 0 || !r.has(lastModified) || !r.has("Maximum grade") {
		return s, r.problem(0, "the column \"Grade\", %q or \"Maximum grade\" is missing; grade the assignment in points, and download the worksheet again", lastModified)
	}
	if !slices.ContainsFunc(worksheetIDs, r.has) {
		return s, r.problem(0, "the worksheet is anonymous; reveal students' identities, and download it again")
	}
	s.column = r.header[grade] // Moodle looks for the header that it wrote
	if title := worksheetColumn.FindStringSubmatch(fold(s.column))[1]; title == "" {
		s.column = "Grade"
	} else if title != fold(assignment) {
		s.cautions = []string{fmt.Sprintf("The worksheet's column is %q, and these marks are for %q.", s.column, assignment)}
	}
	s.head = [][]string{{"Identifier", "Full name", s.column, lastModified}}
	s.row = func(e *entry, mark string) []string {
		return []string{e.get("Identifier"), e.name(), mark, e.get(lastModified)}
	}
	s.outOf, err = r.students[0].maximum("Maximum grade")
	return s, err
}

// moodleSheet is for the gradebook's CSV import. It names each student by one
// column, and prefers those that no spreadsheet takes for a number.
func moodleSheet(r *Roster, assignment string, outOf float64) (sheet, error) {
	for _, column := range []string{"Email address", "Username", "ID number"} {
		if !slices.ContainsFunc(r.students, func(e *entry) bool { return e.get(column) == "" }) {
			row := func(e *entry, mark string) []string { return []string{e.get(column), e.name(), mark} }
			s := sheet{head: [][]string{{column, "Name", assignment}}, row: row, outOf: outOf, unscaled: true}
			if titled := r.titled(assignment, moodleColumn); len(titled) == 1 {
				s.column = titled[0]
			}
			return s, nil
		}
	}
	return sheet{}, r.problem(0, "no column names every student; export it again, with Email address")
}

// plainNumber has at most two decimals, so 1,000 is not taken for 1.
var plainNumber = regexp.MustCompile(`^\d+([.,]\d\d?)?$`)

// number reads a plainNumber.
func number(text string) float64 {
	value, _ := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return value
}

func (e *entry) maximum(column string) (float64, error) {
	text := e.get(column)
	points := number(text)
	if !plainNumber.MatchString(text) || points == 0 {
		return 0, e.roster.problem(e.line, "%q is out of %q; write a plain number above 0, such as 100", column, text)
	}
	return points, nil
}

// decimal keeps the two places that the platforms show.
func decimal(points float64) string {
	return strconv.FormatFloat(math.Round(points*100)/100, 'f', -1, 64)
}
