package prose

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/parser"
)

// render answers every figure with its own query in capitals, and returns the
// HTML and then each fault with its line.
func render(t *testing.T, source string) string {
	t.Helper()
	var page, faults strings.Builder
	context := parser.NewContext()
	Host{
		Figure: func(query string) (string, error) {
			if query == "nonsense" {
				return "", errors.New("no such figure")
			}
			return strings.ToUpper(strings.Join(strings.Fields(query), " ")), nil
		},
		Fault: func(offset int, err error) {
			fmt.Fprintf(&faults, "%d: %v\n", 1+strings.Count(source[:offset], "\n"), err)
		},
	}.Attach(context)
	if err := goldmark.New(goldmark.WithExtensions(Extension{})).Convert([]byte(source), &page, parser.WithContext(context)); err != nil {
		t.Fatal(err)
	}
	return page.String() + faults.String()
}

var mathPattern, tagPattern = regexp.MustCompile(`<math.*?</math>`), regexp.MustCompile(`<.*?>`)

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
	"a\n\n> [!WARNIG]\n> b":      `3: unknown callout "WARNIG"; did you mean "WARNING"?`,
}

func TestProse(t *testing.T) {
	for source, want := range cases {
		got := mathPattern.ReplaceAllStringFunc(render(t, source), func(math string) string {
			return "⟦" + tagPattern.ReplaceAllString(math, "") + "⟧"
		})
		if !strings.Contains(got, want) {
			t.Errorf("%q:\n got %s\nwant %s", source, got, want)
		}
	}
}

func TestUnderscoresInMathAreNotEmphasis(t *testing.T) {
	if got := render(t, `$\hat{x}_{t} = u_{t}$`); strings.Count(got, "<msub>") != 2 || strings.Contains(got, "<em>") {
		t.Errorf("want two subscripts, got %s", got)
	}
}

func FuzzProse(f *testing.F) {
	for source := range cases {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		if got := render(t, source); strings.Count(got, "<math") != strings.Count(got, "</math>") && !strings.Contains(source, "math") {
			t.Errorf("a formula is left open: %s", got)
		}
	})
}
