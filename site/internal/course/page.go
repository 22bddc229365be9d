package course

import (
	"cmp"
	"path"
	"strings"

	"github.com/yuin/goldmark/ast"
)

const (
	wordsPerMinute     = 200
	minutesPerActivity = 1
)

// A sheet is a page while it is being read. One goroutine reads each.
type sheet struct {
	*Page
	reading   *reading
	reference bool
	// ids holds the page's anchors, and anchors its links to any page's.
	ids     ids
	anchors []anchorLink
}

func (s *sheet) at(line int) Place { return Place{File: s.File, Line: line, sheet: s} }

func (s *sheet) read() {
	text, err := s.reading.readText(s.File)
	if err != nil {
		s.at(0).Report(err)
	}
	if before, _, found := strings.Cut(text, activityMark); found {
		s.at(1 + strings.Count(before, "\n")).Problemf("there is a NUL character here; remove it, or save the file as UTF-8")
		text = ""
	}
	d := s.parse(s.readFrontMatter(text))
	s.readActivities(d)
	s.readHeadings(d)
	s.Prose = strings.Split(d.render(), activityMark)
	if s.Minutes <= 0 {
		words := len(strings.Fields(text))
		s.Minutes = 1 + words/wordsPerMinute + minutesPerActivity*len(s.Activities)
	}
	if s.Title == "" && s.Address != homeAddress {
		s.Title = titleFromName(path.Base(stem(s.File)))
	}
}

// readHeadings gives each heading an anchor, and leaves the title as the page's
// only first-level heading.
func (s *sheet) readHeadings(d *document) {
	for _, heading := range d.headings {
		if id := writtenID(heading); id != "" {
			s.at(d.line(heading)).claim(id)
		}
	}
	demote := 0
	var sections []*ast.Heading
	for i, heading := range d.headings {
		text := d.plain(heading)
		id := writtenID(heading)
		if id == "" {
			id = s.ids.claim(cmp.Or(slug(d.anchorText(heading)), "section"))
		}
		heading.RemoveAttributes()
		heading.SetAttributeString("id", []byte(id))
		if i == 0 && heading.Level == 1 && (s.Title == "" || s.Title == text || s.Title == d.anchorText(heading)) {
			s.Title, s.TitleID = text, id
			heading.Parent().RemoveChild(heading.Parent(), heading)
			continue
		}
		if heading.Level == 1 {
			demote = 1
		}
		sections = append(sections, heading)
		s.Headings = append(s.Headings, Heading{ID: id, Text: text})
	}
	for i, heading := range sections {
		heading.Level = min(heading.Level+demote, 6)
		s.Headings[i].Level = heading.Level
	}
	if s.TitleID == "" {
		s.TitleID = s.ids.claim(cmp.Or(slug(s.Title), "title"))
	}
}

// writtenID is the x of "## Heading {#x}".
func writtenID(heading *ast.Heading) string {
	value, _ := heading.AttributeString("id")
	id, _ := value.([]byte)
	return string(id)
}
