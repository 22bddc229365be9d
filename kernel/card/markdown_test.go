package card

import (
	"bytes"
	"html"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	renderer "github.com/yuin/goldmark/renderer/html"
)

func TestUsersTextStaysTextInMarkdown(t *testing.T) {
	render := func(text string) string {
		c := New(text)
		c.Answers = answers{"sees": {Text: text}, closure: {yes, text}, goal: {yes, text}}
		c.Measurement = &Measurement{Subject: text, Verdict: agent, Witness: &Witness{Summary: text}, Cuts: []Cut{{text, text}}}
		var page bytes.Buffer
		reader := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(renderer.WithUnsafe()))
		if err := reader.Convert([]byte(Markdown(c)), &page); err != nil {
			t.Fatal(err)
		}
		return page.String()
	}
	const placeholder = "PLACEHOLDER"
	harmless := render(placeholder)
	for _, text := range []string{
		"a | b", "<b>bold</b> &amp; <!-- more", "![picture](x.png) [link](y)", "*one* _two_ `three` ~~four~~ $x$",
		"see https://example.org, www.example.org or me@example.org", "first\n\n# second\n---\n- third", `C:\temp\`, "C #", "1.5 概要",
	} {
		want := strings.ReplaceAll(harmless, placeholder, strings.ReplaceAll(html.EscapeString(text), "\n", "<br>"))
		if got := render(text); got != want {
			t.Errorf("%q became markup:\n%s", text, got[:200])
		}
	}
}
