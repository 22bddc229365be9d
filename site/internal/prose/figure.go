package prose

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/readback-lab/readback/site/internal/course"
)

// figureParser replaces {{query}} with its answer, as ordinary text.
type figureParser Extension

func (figureParser) Trigger() []byte { return []byte{'{'} }

func (p figureParser) Parse(_ ast.Node, reader text.Reader, context parser.Context) ast.Node {
	line, segment := reader.PeekLine()
	if !bytes.HasPrefix(line, []byte("{{")) {
		return nil
	}
	place := course.At(context, segment.Start)
	query, closed := enclosed(reader, "}}")
	if !closed {
		place.Problemf(`this figure is never closed; end it with }}, or write \{{ for the braces themselves`)
		return nil
	}
	figure := ast.NewString([]byte(p.Figure(place, string(query.text))))
	figure.SetRaw(true) // escaped, but not read as Markdown
	return figure
}
