package course

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/readback-lab/readback/internal/yamldoc"
)

var (
	// Unless a key comes first, after any comments, --- is a rule instead.
	yamlFront = regexp.MustCompile(`\A\s*?---[ \t]*\n((?:[ \t]*(?:#.*)?\n)*(?:[^\s:#][^:\n]*:(?s:.*?))??)(?m:^(?:---|\.\.\.)[ \t]*$)`)
	tomlFront = regexp.MustCompile(`\A\+\+\+[ \t]*\n`)
)

// readFrontMatter returns the rest of text, and the line on which that begins.
// Keys that other tools use are left alone.
func (s *sheet) readFrontMatter(text string) (body string, line int) {
	if tomlFront.MatchString(text) {
		s.at(1).Problemf("this front matter is TOML; write it as YAML, between lines of ---")
	}
	match := yamlFront.FindStringSubmatchIndex(text)
	if match == nil {
		return text, 1
	}
	body, line = text[match[1]:], 1+strings.Count(text[:match[1]], "\n")
	document, err := yamldoc.Parse(s.File, 1+strings.Count(text[:match[2]], "\n"), text[match[2]:match[3]])
	if err != nil {
		s.at(1).Report(err)
		return body, line
	}
	entries, _ := document.Value.(map[string]any)
	sentence := func(value any, path ...any) string {
		words, ok := asText(value).(string)
		if !ok && value != nil {
			s.at(document.Line(path...)).Problemf("%s: write text here, in quotes if it holds a colon or begins with a bracket", path[0])
		}
		return strings.TrimSpace(words)
	}
	s.Title = sentence(entries["title"], "title")
	s.Summary = sentence(entries["summary"], "summary")
	objectives, isList := entries["objectives"].([]any)
	if !isList && entries["objectives"] != nil {
		objectives = []any{entries["objectives"]}
	}
	for i, objective := range objectives {
		if words := sentence(objective, "objectives", i); words != "" {
			s.Objectives = append(s.Objectives, words)
		}
	}
	s.Minutes, _ = entries["minutes"].(int)
	s.reference = fmt.Sprint(entries["reference"]) == "true"
	return body, line
}
