package gradebook

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// fold makes texts equal that differ only in case, width or spacing.
func fold(text string) string { return cases.Fold().String(norm.NFKC.String(oneLine(text))) }

// words lists the parts of a name without accents, in one order for
// "Family, Given" and "Given Family".
func words(name string) []string {
	bare := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFD.String(fold(name)))
	return slices.Sorted(strings.FieldsFuncSeq(bare, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }))
}

var (
	// How a spreadsheet shows an id that it took for a number.
	grouped  = regexp.MustCompile(`^\d{1,3}([,.' \x{a0}\x{202f}]\d{3})+$`)
	decimals = regexp.MustCompile(`^([\d,.' ]+)[.,]00?$`)
	rounded  = regexp.MustCompile(`^\d([.,]\d+)?[eE]\+\d+$`)
	nonDigit = regexp.MustCompile(`\D`)
)

// plainID undoes a spreadsheet's formatting of an id, and its marks for text.
func plainID(id string) string {
	if quoted, ok := strings.CutPrefix(id, `="`); ok {
		return strings.TrimSuffix(quoted, `"`)
	}
	id = decimals.ReplaceAllString(strings.TrimPrefix(id, "'"), "$1")
	if grouped.MatchString(id) {
		return nonDigit.ReplaceAllString(id, "")
	}
	return id
}

// idKey is the same for all the ways in which one id is typed or saved. That
// includes a number without its leading zeros, which spreadsheets drop.
func idKey(id string) string {
	key := strings.ReplaceAll(plainID(fold(id)), " ", "")
	if digits := strings.TrimLeft(key, "0"); digits != "" && !nonDigit.MatchString(key) {
		return digits
	}
	return key
}
