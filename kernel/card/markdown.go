package card

import (
	"fmt"
	"strings"
	"unicode"
)

// Markdown writes the card and its verdict as a GitHub-flavoured document.
func Markdown(c Card) string {
	var page strings.Builder
	page.WriteString("# Closure card")
	if name := plain(c.Name); name != "" {
		page.WriteString(": " + name)
	}
	page.WriteString("\n")
	if c.Measurement != nil {
		fmt.Fprintf(&page, "\nMeasured: %s. Measured rows hold for that scenario.\n", plain(c.Measurement.Subject))
	}
	verdict := Judge(c)
	writeVerdict(&page, verdict)
	for i, section := range Sections() {
		fmt.Fprintf(&page, "\n## %d. %s\n\n", i+1, section.Title)
		if section.Questions[0].Evidenced {
			page.WriteString("| Question | Answer | Basis | Evidence |\n|---|---|---|---|\n")
		} else {
			page.WriteString("| Question | Declared answer |\n|---|---|\n")
		}
		for _, question := range section.Questions {
			fmt.Fprintf(&page, "| %s |\n", strings.Join(cells(question, c.Answers[question.ID], verdict.Measured), " | "))
		}
	}
	if c.Measurement != nil {
		writeExperiments(&page, c.Measurement)
	}
	return page.String()
}

func writeExperiments(page *strings.Builder, m *Measurement) {
	page.WriteString("\n## Experiments\n\n| Experiment | Result |\n|---|---|\n")
	witness := func(of string, w *Witness) {
		if w != nil {
			fmt.Fprintf(page, "| Witness of %s | %s |\n", of, plain(w.Summary))
		}
	}
	witness("the verdict", m.Witness)
	witness("stops or retries", m.Halts)
	witness("the goal", m.Goal)
	for _, cut := range m.Cuts {
		fmt.Fprintf(page, "| Cable cut: %s | %s |\n", plain(cut.Cable), plain(cut.Ending))
	}
}

func writeVerdict(page *strings.Builder, verdict Verdict) {
	page.WriteString("\n## Verdict\n\n")
	finding := func(heading string, found Finding, notes ...string) {
		fmt.Fprintf(page, "- %s **%s.** %s\n", heading, found.Title, strings.Join(append([]string{found.Meaning}, notes...), " "))
	}
	finding("What it is:", verdict.Class, verdict.Notes...)
	finding("Widest release:", verdict.Release)
	finding("Should it be an agent?", verdict.Need)

	for _, list := range verdict.Lists {
		fmt.Fprintf(page, "\n### %s\n\n", list.Title)
		for _, remark := range list.Remarks {
			fmt.Fprintf(page, "- %s: %s\n", remark.Label, remark.Text)
		}
	}
}

func cells(question Question, answer Answer, measured map[string]Reading) []string {
	if question.Options == nil {
		return []string{question.Prompt, plain(answer.Text)}
	}
	asked := "**" + question.Label + ".** " + question.Prompt
	if !question.Evidenced {
		return []string{asked, question.label(answer.Value)}
	}
	reading, ok := measured[question.ID]
	if !ok {
		return []string{asked, question.label(answer.Value), "declared", plain(answer.Text)}
	}
	evidence := reading.Evidence
	if answer != (Answer{}) {
		evidence += "<br>Declared: " + question.label(answer.Value) + ". " + plain(answer.Text)
	}
	return []string{asked, question.label(reading.Value), "measured", evidence}
}

func (q Question) label(value string) string {
	for _, option := range q.Options {
		if option.Value == value {
			return option.Label
		}
	}
	return ""
}

// plain keeps a user's text from becoming markup, a link or a terminal command.
// The result is one line, and must not be put at the start of one.
func plain(text string) string {
	var out strings.Builder
	runes := []rune(strings.TrimSpace(text))
	for i, r := range runes {
		// A dot or colon inside a word is what makes an address link itself.
		insideWord := (r == '.' || r == ':') && i+1 < len(runes) && !unicode.IsSpace(runes[i+1]) && !unicode.IsDigit(runes[i+1])
		switch {
		case r == '\n':
			out.WriteString("<br>")
		case unicode.IsControl(r):
			out.WriteByte(' ')
		case insideWord || strings.ContainsRune("\\`*_[]<>&|#~$@", r):
			out.WriteString(`\` + string(r))
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}
