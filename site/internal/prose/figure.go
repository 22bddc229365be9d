package prose

import (
	"bytes"
	"errors"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// figureParser replaces {{query}} with its answer, as ordinary text.
type figureParser struct{}

func (figureParser) Trigger() []byte { return []byte{'{'} }

func (figureParser) Parse(_ ast.Node, reader text.Reader, context parser.Context) ast.Node {
	line, segment := reader.PeekLine()
	if !bytes.HasPrefix(line, []byte("{{")) {
		return nil
	}
	host := hostOf(context)
	query, closed := enclosed(reader, "}}")
	if !closed {
		host.Fault(segment.Start, errors.New(`this figure is never closed; end it with }}, or write \{{ for the braces themselves`))
		return nil
	}
	answer, err := host.Figure(string(query.text))
	if err != nil {
		host.Fault(segment.Start, err)
	}
	figure := ast.NewString([]byte(answer))
	figure.SetRaw(true) // escaped, but not read as Markdown
	return figure
}
