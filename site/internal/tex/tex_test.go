package tex

import (
	"encoding/xml"
	"errors"
	"os"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

var formulas = map[string]string{
	`\hat{x}_{t} = u_{t}`:   `<msub><mover accent="true"><mrow><mi>x</mi></mrow><mo stretchy="false">ˆ</mo></mover><mrow><mi>t</mi></mrow></msub><mo>=</mo><msub><mi>u</mi><mrow><mi>t</mi></mrow></msub>`,
	`0.9\cdot 8 < 22{,}155`: `<mn>0.9</mn><mo>⋅</mo><mn>8</mn><mo>&lt;</mo><mn>22,155</mn>`,
	`x^23`:                  `<msup><mi>x</mi><mn>2</mn></msup><mn>3</mn>`,
	`\frac12`:               `<mfrac><mn>1</mn><mn>2</mn></mfrac>`,
	`\sqrt[3]x`:             `<mroot><mi>x</mi><mrow><mn>3</mn></mrow></mroot>`,
	`\sum^n_t`:              `<munderover><mo>∑</mo><mi>t</mi><mi>n</mi></munderover>`,
	`s'_t`:                  `<msub><mrow><mi>s</mi><mo lspace="0" rspace="0">′</mo></mrow><mi>t</mi></msub>`,
	`1-2=-1`:                `<mn>1</mn><mo>−</mo><mn>2</mn><mo>=</mo><mo lspace="0" rspace="0">−</mo><mn>1</mn>`,
	`\mathcal S\mathbb{RE}`: `<mi mathvariant="normal">𝒮</mi><mi mathvariant="normal">ℝ𝔼</mi>`,
	`\text{<b> a\_b}`:       "<mtext class=\"text\">&lt;b&gt;\u00a0a_b</mtext>",
	`\left[x\right.`:        `<mrow><mo stretchy="true">[</mo><mrow><mi>x</mi></mrow></mrow>`,

	`\begin{cases}1&a\\\end{cases}`: `<mrow><mo>{</mo><mtable class="cases"><mtr><mtd><mrow><mn>1</mn></mrow></mtd><mtd><mrow><mi>a</mi></mrow></mtd></mtr></mtable></mrow>`,
}

var faults = map[string]string{
	`\gama`:                      `unknown TeX command "\gama"; did you mean "\gamma"?`,
	`\includegraphics{a}`:        `listed under Math`,
	`x_{t`:                       `add the missing }`,
	`x}`:                         `} has nothing to belong to`,
	`x_a_b`:                      `_ comes twice`,
	`\frac{1}`:                   `missing argument`,
	`\left( x`:                   `add the missing \right`,
	`\left x \right)`:            `a bracket is missing`,
	`50%`:                        `write \%`,
	`a & b`:                      `belongs inside`,
	`\text{\alpha}`:              `takes plain text`,
	`\mathbb{+}`:                 `only Latin letters`,
	`\begin{case}`:               `did you mean "cases"`,
	`\begin{cases}a\end{matrix}`: `make them the same`,
	strings.Repeat("{", 100):     `nested more than`,
}

func TestFormulas(t *testing.T) {
	for source, want := range formulas {
		if got, err := MathML(source, true); got != `<math display="block"><mrow>`+want+`</mrow></math>` {
			t.Errorf("%s: got %s, %v", source, got, err)
		}
	}
	if got, _ := MathML(`\sum_t`, false); got != `<math><mrow><msub><mo>∑</mo><mi>t</mi></msub></mrow></math>` {
		t.Errorf("a sum in a line of text has its limits beside it; got %s", got)
	}
}

func TestFaults(t *testing.T) {
	for source, want := range faults {
		if _, err := MathML(source, false); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", source, err, want)
		}
	}
}

// arities gives each element that may appear its number of children, or -1 for any.
var arities = map[string]int{
	"math": 1, "mrow": -1, "msqrt": 1, "mtable": -1, "mtr": -1, "mtd": 1,
	"mi": 0, "mn": 0, "mo": 0, "mtext": 0, "mspace": 0,
	"msub": 2, "msup": 2, "munder": 2, "mover": 2, "mfrac": 2, "mroot": 2, "msubsup": 3, "munderover": 3,
}

func (n node) valid() bool {
	for _, child := range n.Children {
		if !child.valid() {
			return false
		}
	}
	arity, ok := arities[n.XMLName.Local]
	return ok && (arity < 0 || arity == len(n.Children))
}

func FuzzMathML(f *testing.F) {
	for _, table := range []map[string]string{formulas, faults} {
		for source := range table {
			f.Add(source)
		}
	}
	f.Add(`\max_{\pi}\;J(\pi)=\mathbb{E}_{\pi}\!\left[\sum_{t=0}^{\infty}\gamma^t R(s_t,a_t)\right]\quad\text{s.t.}`)
	f.Add(`\begin{aligned}b'(s') &\propto \underbrace{\Omega(o\mid s')}_{a}\\ &= \big(\operatorname{f}\ x\big)\end{aligned}`)
	f.Fuzz(func(t *testing.T, source string) {
		markup, err := MathML(source, len(source)%2 == 0)
		if err != nil {
			if fault, ok := errors.AsType[*Error](err); !ok || fault.Offset > len(source) {
				t.Fatalf("a fault without a place: %v", err)
			}
			return
		}
		if !utf8.ValidString(source) || strings.ContainsFunc(source, func(r rune) bool { return !unicode.IsGraphic(r) }) {
			return // HTML takes characters that the XML reader refuses
		}
		var root node
		if err := xml.Unmarshal([]byte(markup), &root); err != nil || !root.valid() {
			t.Fatalf("not MathML: %s (%v)", markup, err)
		}
		Text(markup) // which must find every part that it looks for
	})
}

func TestTheManualListsEveryCommand(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/blocks.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range commands() {
		// In a Markdown table a bar is escaped.
		if !strings.Contains(string(manual), "`"+strings.ReplaceAll(name, "|", `\|`)+"`") {
			t.Errorf("docs/blocks.md does not list %s", name)
		}
	}
}
