package query

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

var (
	figurePattern     = regexp.MustCompile(`(?s)\{\{(.*?)\}\}`)
	comparisonPattern = regexp.MustCompile(`^(.+?) (is not|is|=|!=|<=|>=|<|>) (.+)$`)
)

// Expand replaces each {{query}} in a text with its Value, if it has one.
func (ask Source) Expand(source string) (expanded string, err error) {
	expanded = figurePattern.ReplaceAllStringFunc(source, func(figure string) string {
		value, failure := ask.Value(figure[2 : len(figure)-2])
		if err = cmp.Or(err, failure); failure != nil {
			return figure
		}
		return value
	})
	return expanded, err
}

// Holds judges comparisons joined by "and", such as "status is success and
// effects > {{effects on calm}}". It runs them all, so that a slip in a later
// one is found even when an earlier one is false.
func (ask Source) Holds(condition string) (bool, error) {
	all := true
	for comparison := range strings.SplitSeq(strings.Join(strings.Fields(condition), " "), " and ") {
		holds, err := ask.compare(comparison)
		if err != nil {
			return false, err
		}
		all = all && holds
	}
	return all, nil
}

func (ask Source) compare(comparison string) (bool, error) {
	match := comparisonPattern.FindStringSubmatch(comparison)
	if match == nil {
		return false, fmt.Errorf("%q compares nothing; write it like status is blocked or effects > 6, with spaces", comparison)
	}
	left, errLeft := ask.Value(strings.Trim(match[1], "{}"))
	right, errRight := ask.Expand(match[3])
	if err := cmp.Or(errLeft, errRight); err != nil {
		return false, err
	}
	a, errLeft := strconv.ParseFloat(strings.TrimSuffix(left, "%"), 64)
	b, errRight := strconv.ParseFloat(strings.TrimSuffix(right, "%"), 64)
	operator, order := match[2], strings.Compare(left, right)
	switch {
	case errLeft == nil && errRight == nil && strings.HasSuffix(left, "%") == strings.HasSuffix(right, "%"):
		order = cmp.Compare(a, b)
	case errLeft == nil || strings.ContainsAny(operator, "<>"):
		return false, fmt.Errorf("%q compares %s with %s; make both sides the same kind of number", comparison, left, right)
	case strings.Contains(right, " or "):
		return false, fmt.Errorf("%q uses or, which conditions lack; use is not, or when: otherwise", comparison)
	}
	return map[string]bool{
		"is": order == 0, "=": order == 0, "is not": order != 0, "!=": order != 0,
		"<": order < 0, "<=": order <= 0, ">": order > 0, ">=": order >= 0,
	}[operator], nil
}
