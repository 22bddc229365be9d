// Package prose extends Markdown with what a lesson's text needs: TeX math,
// computed figures and callouts.
package prose

import (
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/util"
)

// A Host is the document being parsed, as these extensions need it.
type Host struct {
	// Figure answers the query between {{ and }}.
	Figure func(query string) (string, error)
	// Fault hears of an author's mistake, at a byte offset into the source.
	Fault func(offset int, err error)
}

var hostKey = parser.NewContextKey()

// Attach must be called on the context of every parse.
func (h Host) Attach(context parser.Context) { context.Set(hostKey, h) }

func hostOf(context parser.Context) Host { return context.Get(hostKey).(Host) }

// Extension adds math, figures and callouts to a goldmark.
type Extension struct{}

// Extend implements goldmark.Extender.
func (Extension) Extend(markdown goldmark.Markdown) {
	const priority = 150
	markdown.Parser().AddOptions(
		parser.WithBlockParsers(util.Prioritized(mathBlockParser{}, priority)),
		parser.WithInlineParsers(util.Prioritized(mathParser{}, priority), util.Prioritized(figureParser{}, priority)),
		parser.WithParagraphTransformers(util.Prioritized(calloutTransformer{}, priority)),
	)
	markdown.Renderer().AddOptions(renderer.WithNodeRenderers(util.Prioritized(mathRenderer{}, priority)))
}
