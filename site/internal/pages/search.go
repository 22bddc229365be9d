package pages

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/readback-lab/readback/site/internal/course"
)

// An indexedPage is a page as static/widgets/search knows it.
type indexedPage struct {
	ID       string    `json:"id"`
	Title    string    `json:"title"`
	Sections []section `json:"sections"`
}

// The first section of a page has no anchor, and its title for a heading.
type section struct {
	Anchor  string `json:"anchor"`
	Heading string `json:"heading"`
	Text    string `json:"text"`
}

var (
	// foldedTags hold what is not on show, such as a solution in <details>. A
	// formula is read from its aria-label.
	foldedTags = []string{"details", "math", "script", "style", "template"}
	blockTags  = []string{"p", "div", "li", "br", "dt", "dd", "pre", "figcaption", "h1", "h2", "h3", "h4", "h5", "h6"}
)

// An indexer reads the prose of a page, and of its blocks only what they ask.
// So a new kind of block cannot leak its answers into the index.
type indexer struct {
	sections []section
	headings []course.Heading
	text     strings.Builder
	folds    int
	// cells counts those of the table row that is being read.
	cells int
}

func indexPage(page *course.Page) indexedPage {
	x := indexer{sections: []section{{Heading: page.Title}}, headings: page.Headings}
	x.write(page.Summary + " " + strings.Join(page.Objectives, " ") + " ")
	for i, prose := range page.Prose {
		x.read(prose)
		if i < len(page.Activities) {
			question, _ := asked(page.Activities[i])
			x.write(" " + question.Prompt + " ")
		}
	}
	x.endSection()
	return indexedPage{page.ID(), page.Title, x.sections}
}

func (x *indexer) write(text string) {
	if x.folds == 0 {
		x.text.WriteString(text)
	}
}

func (x *indexer) read(prose string) {
	for tokens := html.NewTokenizer(strings.NewReader(prose)); tokens.Next() != html.ErrorToken; {
		switch token := tokens.Token(); {
		case token.Type == html.TextToken:
			x.write(token.Data)
		case slices.Contains(foldedTags, token.Data) && token.Type == html.StartTagToken:
			x.write(attribute(token, "aria-label"))
			x.folds++
		case slices.Contains(foldedTags, token.Data):
			x.folds = max(0, x.folds-1)
		case len(x.headings) > 0 && attribute(token, "id") == x.headings[0].ID:
			if x.folds == 0 {
				x.endSection()
				x.sections = append(x.sections, section{Anchor: x.headings[0].ID, Heading: x.headings[0].Text})
			}
			x.headings = x.headings[1:]
		case token.Data == "td" || token.Data == "th":
			if token.Type == html.StartTagToken {
				if x.cells++; x.cells > 1 {
					x.write(" – ")
				}
			}
		case token.Data == "tr" && x.cells > 0:
			x.write(" · ")
			x.cells = 0
		case slices.Contains(blockTags, token.Data):
			x.write(" ")
		}
	}
}

func attribute(token html.Token, name string) string {
	for _, found := range token.Attr {
		if found.Key == name {
			return found.Val
		}
	}
	return ""
}

func (x *indexer) endSection() {
	last := &x.sections[len(x.sections)-1]
	last.Text = strings.Join(strings.Fields(x.text.String()), " ")
	if last.Anchor != "" {
		last.Text = strings.TrimSpace(strings.TrimPrefix(last.Text, last.Heading))
	}
	x.text.Reset()
}
