package tex

import (
	"slices"
	"strings"
)

// pairs reads a table of names and their characters.
func pairs(table string) map[string]string {
	result := map[string]string{}
	for pair := range slices.Chunk(strings.Fields(table), 2) {
		result[pair[0]] = pair[1]
	}
	return result
}

var (
	italics = pairs(`\alpha α \beta β \gamma γ \delta δ \epsilon ϵ \varepsilon ε \zeta ζ \eta η \theta θ
		\iota ι \kappa κ \lambda λ \mu μ \nu ν \xi ξ \pi π \rho ρ \sigma σ \tau τ \upsilon υ \phi ϕ
		\varphi φ \chi χ \psi ψ \omega ω \ell ℓ \partial ∂`)
	uprights = pairs(`\Gamma Γ \Delta Δ \Theta Θ \Lambda Λ \Xi Ξ \Pi Π \Sigma Σ \Phi Φ \Psi Ψ \Omega Ω
		\infty ∞ \emptyset ∅ \nabla ∇ \top ⊤ \bot ⊥ \prime ′ \dots … \ldots … \cdots ⋯
		\% % \$ $ \# # \& & \_ _ / / . .`)
	operators = pairs(`+ + - − = = < < > > , , ; ; : : ! ! ? ? * ∗
		\cdot ⋅ \times × \div ÷ \pm ± \ast ∗ \star ⋆ \circ ∘ \le ≤ \leq ≤ \ge ≥ \geq ≥ \ne ≠ \neq ≠
		\lt < \gt > \ll ≪ \gg ≫ \approx ≈ \sim ∼ \equiv ≡ \propto ∝ \mid ∣ \in ∈ \notin ∉ \subset ⊂
		\subseteq ⊆ \cup ∪ \cap ∩ \setminus ∖ \land ∧ \wedge ∧ \lor ∨ \vee ∨ \neg ¬ \forall ∀ \exists ∃
		\to → \rightarrow → \leftarrow ← \gets ← \leftrightarrow ↔ \Rightarrow ⇒ \implies ⟹ \iff ⟺
		\mapsto ↦ \int ∫`)
	fences = pairs(`( ( ) ) [ [ ] ] | | \{ { \} } \| ‖ \langle ⟨ \rangle ⟩ \lvert | \rvert |
		\lfloor ⌊ \rfloor ⌋ \lceil ⌈ \rceil ⌉`)
	// Sums and limits take their scripts above and below in a displayed formula.
	sums      = pairs(`\sum ∑ \prod ∏ \bigcup ⋃ \bigcap ⋂`)
	limits    = pairs(`\max max \min min \sup sup \inf inf \lim lim \argmax arg&#8201;max \argmin arg&#8201;min`)
	functions = pairs(`\arg arg \log log \ln ln \exp exp \sin sin \cos cos \Pr Pr`)
	accents   = pairs(`\hat ˆ \bar ¯ \tilde ˜ \dot ˙ \vec →`)
	// MathML has no negative space, so \! is none.
	spaces = pairs(`\, 0.17em \: 0.22em \; 0.28em \! 0em ~ 0.33em \quad 1em \qquad 2em`)
	sizes  = pairs(`\big 1.2em \bigl 1.2em \bigr 1.2em \Big 1.8em \Bigl 1.8em \Bigr 1.8em`)
)

// An alphabet is a run of Unicode's mathematical letters. Browsers draw no
// other font variant, and a few older letters lie outside their run.
type alphabet struct {
	capital, small, zero rune
	strays               map[string]string
}

var alphabets = map[string]alphabet{
	`\mathbf`:  {'𝐀', '𝐚', '𝟎', nil},
	`\mathbb`:  {'𝔸', '𝕒', '𝟘', pairs(`C ℂ H ℍ N ℕ P ℙ Q ℚ R ℝ Z ℤ`)},
	`\mathcal`: {'𝒜', '𝒶', '0', pairs(`B ℬ E ℰ F ℱ H ℋ I ℐ L ℒ M ℳ R ℛ e ℯ g ℊ o ℴ`)},
}

// letter returns r in this alphabet, or "" if it has no such letter.
func (a alphabet) letter(r rune) string {
	switch stray := a.strays[string(r)]; {
	case stray != "":
		return stray
	case 'A' <= r && r <= 'Z':
		return string(a.capital + r - 'A')
	case 'a' <= r && r <= 'z':
		return string(a.small + r - 'a')
	case '0' <= r && r <= '9':
		return string(a.zero + r - '0')
	}
	return ""
}
