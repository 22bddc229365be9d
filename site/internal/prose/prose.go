// Package prose extends Markdown with what a lesson's text needs: TeX math,
// computed figures, callouts and footnotes.
package prose

import (
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/util"

	"github.com/readback-lab/readback/site/internal/course"
)

// Extension adds them all to a course's Markdown.
type Extension struct {
	// Figure answers the query between {{ and }}, or reports why it cannot.
	Figure func(place course.Place, query string) string
}

// Extend implements goldmark.Extender.
func (e Extension) Extend(markdown goldmark.Markdown) {
	// After goldmark's footnotes, and before its links.
	const priority = 150
	markdown.Parser().AddOptions(
		parser.WithBlockParsers(util.Prioritized(mathBlockParser{}, priority)),
		parser.WithInlineParsers(
			util.Prioritized(mathParser{}, priority),
			util.Prioritized(figureParser(e), priority),
			util.Prioritized(looseFootnoteParser{}, priority),
		),
		parser.WithParagraphTransformers(util.Prioritized(calloutTransformer{}, priority)),
		parser.WithASTTransformers(util.Prioritized(footnoteNamer{}, priority)),
	)
	markdown.Renderer().AddOptions(renderer.WithNodeRenderers(util.Prioritized(mathRenderer{}, priority)))
	extension.NewFootnote(
		extension.WithFootnoteIDPrefixFunction(footnotePrefix),
		extension.WithFootnoteBacklinkTitle("Back to the text"),
	).Extend(markdown)
}
