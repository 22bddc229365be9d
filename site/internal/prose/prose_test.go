package prose

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/yuin/goldmark"

	"github.com/readback-lab/readback/site/internal/course"
)

// render answers every figure with its own query in capitals, and returns the
// HTML and then each fault with its line.
func render(source string) string {
	figure := func(place course.Place, query string) string {
		if query == "nonsense" {
			place.Problemf("no such figure")
		}
		return strings.ToUpper(strings.Join(strings.Fields(query), " "))
	}
	reader := course.Reader{Syntax: course.Syntax{Extensions: []goldmark.Extender{Extension{Figure: figure}}}}
	c := reader.Read(fstest.MapFS{"a.md": {Data: []byte(source)}}, "test", "")
	pages := c.Pages()
	return fmt.Sprint(pages[len(pages)-1].Prose, c.Problems)
}

var mathPattern = regexp.MustCompile(`<math.*?</math>`)

// cases gives a part of the result for each source, with formulas shortened to ⟦their text⟧.
var cases = map[string]string{
	`Costs $5, so use $x$`:       `<p>Costs $5, so use ⟦x⟧</p>`,
	`$5 or $9, $5/$9`:            `<p>$5 or $9, $5/$9</p>`,
	`$5 ($x$), the $n$th, $2$.`:  `<p>$5 (⟦x⟧), the ⟦n⟧th, ⟦2⟧.</p>`,
	"$5 or `$(x)`, \\$x\\$":      `<p>$5 or <code>$(x)</code>, $x$</p>`,
	`$a*b*c$ and $\$5$`:          `<p>⟦a∗b∗c⟧ and ⟦$5⟧</p>`,
	"> $a +\n> b$ c":             `<p>⟦a+b⟧ c</p>`,
	"so\n$$\na\n+ b\n$$\nthen":   "<p>so</p>\n<p><span class=\"formula\" tabindex=\"0\">⟦a+b⟧</span></p>\n<p>then</p>",
	"$$a\n$$":                    `>⟦a⟧</span></p>`,
	"a\n\nb $x +\n\\gama$":       `4: unknown TeX command "\gama"`,
	"$$\na\n\\oops\nb\n$$":       `3: unknown TeX command "\oops"`,
	"a\n\n$$\nx\n\nb":            `3: this formula is never closed`,
	"in {{a\nb}} moves":          `<p>in A B moves</p>`,
	"{{<b>*x*}} `{{a}}` \\{{a}}": `<p>&lt;B&gt;*X* <code>{{a}}</code> {{a}}</p>`,
	"a\n{{nonsense}}":            `2: no such figure`,
	"a\n{{b":                     `2: this figure is never closed`,
	"> [!NOTE]\n> Look.":         "<blockquote class=\"callout note\" role=\"note\"><p class=\"callout-title callout-kind\">NOTE</p>\n<p>Look.</p>",
	"> [!tip] Try *it*\n>\n> a":  "<p class=\"callout-title\">Try <em>it</em></p>\n<p>a</p>",
	"> a\n> [!NOTE]":             "<blockquote>\n<p>a\n[!NOTE]</p>",
	"a[^n]\n\n[^n]: b":           `<li id="1:fn:1">`,
	"a\nb[^n]":                   `2: the footnote [^n] has no text`,
	"a\n\n> [!WARNIG]\n> b":      `3: unknown callout "WARNIG"; did you mean "WARNING"?`,
}

func TestProse(t *testing.T) {
	for source, want := range cases {
		got := mathPattern.ReplaceAllStringFunc(render(source), func(math string) string {
			return "⟦" + tagPattern.ReplaceAllString(math, "") + "⟧"
		})
		if !strings.Contains(got, want) {
			t.Errorf("%q:\n got %s\nwant %s", source, got, want)
		}
	}
}

func TestUnderscoresInMathAreNotEmphasis(t *testing.T) {
	if got := render(`$\hat{x}_{t} = u_{t}$`); strings.Count(got, "<msub>") != 2 || strings.Contains(got, "<em>") {
		t.Errorf("want two subscripts, got %s", got)
	}
}

func FuzzProse(f *testing.F) {
	for source := range cases {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		if got := render(source); strings.Count(got, "<math") != strings.Count(got, "</math>") && !strings.Contains(source, "math") {
			t.Errorf("a formula is left open: %s", got)
		}
	})
}
