package tex

import "testing"

func TestTextKeepsTheMeaning(t *testing.T) {
	for source, want := range map[string]string{
		`\frac12`:                        "1/2",
		`\frac{1}{4}`:                    "1/4",
		`2^4`:                            "2^4",
		`2^{10}`:                         "2^10",
		`x^23`:                           "x^2 3",
		`2\frac12`:                       "2 (1/2)",
		`\frac12 x`:                      "(1/2) x",
		`1/\frac12`:                      "1/ (1/2)",
		`\frac{1}{1-\gamma}`:             "1/(1 − γ)",
		`\frac{1}{2n}`:                   "1/(2n)",
		`\frac{\frac12}{3}`:              "(1/2)/3",
		`{\frac12}^2`:                    "(1/2)^2",
		`\left(\frac12\right)^2`:         "(1/2)^2",
		`(a+b)^2`:                        "(a + b)^2",
		`10^{-3}`:                        "10^(−3)",
		`\hat{x}_{t+1} = f(x_t, u_t)`:    "x̂_(t+1) = f(x_t, u_t)",
		`\sum_{t=0}^\infty \gamma^t r_t`: "∑_(t=0)^∞ γ^t r_t",
		`\max_a Q(s', a)`:                "max_a Q(s′, a)",
		`\sqrt{2}x < \sqrt[3]{x+1}`:      "√2 x < (x + 1)^(1/3)",
		`\log x \text{ if <so>}`:         "log x if <so>",

		`\begin{pmatrix}1&2\\3&4\end{pmatrix}`:   "(1, 2; 3, 4)",
		`\begin{aligned}a&=1\\b&=2\end{aligned}`: "a = 1; b = 2",
	} {
		for _, display := range []bool{false, true} {
			if markup, err := MathML(source, display); err != nil || Text(markup) != want {
				t.Errorf("%s: got %q, %v; want %q", source, Text(markup), err, want)
			}
		}
	}
}
