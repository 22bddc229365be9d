package prose

import (
	"fmt"
	"regexp"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/readback-lab/readback/site/internal/course"
)

var footnotePattern = regexp.MustCompile(`^\[\^[\pL\pN_-]+\]`)

// looseFootnoteParser sees only the marks for which goldmark found no note.
type looseFootnoteParser struct{}

func (looseFootnoteParser) Trigger() []byte { return []byte{'['} }

func (looseFootnoteParser) Parse(_ ast.Node, reader text.Reader, context parser.Context) ast.Node {
	line, segment := reader.PeekLine()
	if mark := footnotePattern.Find(line); mark != nil {
		course.At(context, segment.Start).Problemf(`the footnote %s has no text here; add a line that starts with %[1]s: or write \%[1]s if it is none`, mark)
	}
	return nil
}

const footnotePrefixKey = "footnotes"

// footnoteNamer keeps the ids of a block's footnotes apart from the page's.
type footnoteNamer struct{}

func (footnoteNamer) Transform(document *ast.Document, _ text.Reader, context parser.Context) {
	document.AddMeta(footnotePrefixKey, fmt.Appendf(nil, "%d:", course.At(context, 0).Line))
}

func footnotePrefix(node ast.Node) []byte {
	prefix, _ := node.OwnerDocument().Meta()[footnotePrefixKey].([]byte)
	return prefix
}
