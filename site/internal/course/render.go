package course

import (
	"strings"
	"sync"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
	"github.com/yuin/goldmark/ast"
	extensionast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/util"
)

// markup is a node whose HTML is already made.
type markup struct {
	ast.BaseInline
	html string
}

var kindMarkup = ast.NewNodeKind("Markup")

func (*markup) Kind() ast.NodeKind              { return kindMarkup }
func (m *markup) Dump(source []byte, level int) { ast.DumpHelper(m, source, level, nil, nil) }

func replace(node ast.Node, html string) {
	node.Parent().ReplaceChild(node.Parent(), node, &markup{html: html})
}

// nodeRenderer draws the nodes that goldmark's own HTML does not suit.
type nodeRenderer struct{}

func (nodeRenderer) RegisterFuncs(registry renderer.NodeRendererFuncRegisterer) {
	draw := func(kind ast.NodeKind, closing string, opening func(node ast.Node, source []byte) string) {
		registry.Register(kind, func(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
			html := closing
			if entering {
				html = opening(node, source)
			}
			_, err := w.WriteString(html)
			return ast.WalkContinue, err
		})
	}
	draw(kindMarkup, "", func(node ast.Node, _ []byte) string { return node.(*markup).html })
	draw(ast.KindCodeBlock, "\n", func(node ast.Node, source []byte) string {
		return Highlight("", string(node.Lines().Value(source))).HTML
	})
	draw(ast.KindFencedCodeBlock, "\n", func(node ast.Node, source []byte) string {
		language := node.(*ast.FencedCodeBlock).Language(source)
		return Highlight(string(language), string(node.Lines().Value(source))).HTML
	})
	// What scrolls must take the focus, or a keyboard cannot scroll it.
	draw(extensionast.KindTable, "</table></div>\n", func(ast.Node, []byte) string {
		return `<div class="scroll" tabindex="0"><table class="table">`
	})
	draw(extensionast.KindTaskCheckBox, "", func(node ast.Node, _ []byte) string {
		if node.(*extensionast.TaskCheckBox).IsChecked {
			return `<input type="checkbox" disabled checked aria-label="Done"> `
		}
		return `<input type="checkbox" disabled aria-label="To do"> `
	})
}

// Highlight renders code in a language that chroma knows, or else plainly.
func Highlight(language, code string) Prose {
	var out strings.Builder
	out.WriteString(`<pre class="code" tabindex="0"><code>`)
	for _, token := range tokenize(language, code) {
		if class := tokenClass(token.Type); class != "" {
			out.WriteString(`<span class="` + class + `">` + escape(token.Value) + "</span>")
		} else {
			out.WriteString(escape(token.Value))
		}
	}
	out.WriteString("</code></pre>")
	return Prose{HTML: out.String(), Text: code}
}

func tokenize(language, code string) []chroma.Token {
	if lexer := lexerFor(language); lexer != nil {
		if tokens, err := chroma.Coalesce(lexer).Tokenise(nil, code); err == nil {
			return tokens.Tokens()
		}
	}
	return []chroma.Token{{Type: chroma.Text, Value: code}}
}

// knownLexers saves chroma's search, which takes milliseconds for a language
// that it does not know.
var knownLexers sync.Map

func lexerFor(language string) chroma.Lexer {
	known, ok := knownLexers.Load(language)
	if !ok && language != "" {
		known = lexers.Get(language)
		knownLexers.Store(language, known)
	}
	lexer, _ := known.(chroma.Lexer)
	return lexer
}

func tokenClass(token chroma.TokenType) string {
	switch {
	case token.InCategory(chroma.Comment):
		return "code-comment"
	case token.InCategory(chroma.Keyword), token == chroma.OperatorWord, token == chroma.GenericDeleted:
		return "code-keyword"
	case token.InSubCategory(chroma.LiteralString), token == chroma.GenericInserted:
		return "code-string"
	case token.InSubCategory(chroma.LiteralNumber):
		return "code-number"
	case token == chroma.NameFunction, token == chroma.NameBuiltin, token == chroma.NameTag, token == chroma.NameClass:
		return "code-name"
	}
	return ""
}
