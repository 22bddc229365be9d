package quiz

import (
	"math"
	"strconv"
	"strings"
)

// readings returns what a typed number can mean: nothing if it is no number,
// one value, or for 1,234 and 1.234 the decimal and then the whole number.
func readings(text string) []float64 {
	if above, below, ok := strings.Cut(text, "/"); ok {
		numerator, errAbove := strconv.Atoi(strings.TrimSpace(above))
		denominator, errBelow := strconv.Atoi(strings.TrimSpace(below))
		if errAbove != nil || errBelow != nil || denominator == 0 {
			return nil
		}
		return []float64{float64(numerator) / float64(denominator)}
	}
	sign := ""
	if strings.HasPrefix(text, "-") || strings.HasPrefix(text, "+") {
		sign, text = text[:1], text[1:]
	}
	text, exponent, scaled := strings.Cut(text, "e")
	if scaled {
		exponent = "e" + exponent
	}
	var values []float64
	add := func(whole, fraction string) {
		whole, ok := ungrouped(whole)
		value, err := strconv.ParseFloat(sign+whole+"."+fraction+exponent, 64)
		if ok && allDigits(fraction) && err == nil && !math.IsInf(value, 0) {
			values = append(values, value)
		}
	}
	if mark := strings.LastIndexAny(text, ".,"); mark >= 0 && strings.IndexByte(text, text[mark]) == mark {
		add(text[:mark], text[mark+1:])
	}
	add(text, "")
	return values
}

// ungrouped strips the separators from digits that are grouped in threes.
func ungrouped(text string) (digits string, ok bool) {
	at := strings.IndexAny(text, "., '")
	if at < 0 {
		return text, allDigits(text)
	}
	groups := strings.Split(text, text[at:at+1])
	for _, group := range groups[1:] {
		if len(group) != 3 {
			return "", false
		}
	}
	digits = strings.Join(groups, "")
	return digits, 1 <= at && at <= 3 && text[0] != '0' && allDigits(digits)
}

func allDigits(text string) bool { return strings.Trim(text, "0123456789") == "" }
