package pages

import "fmt"

// accentStylesheet keeps the colour's hue and bounds its lightness, so that any
// accent has enough contrast with the light page and with the dark one.
func accentStylesheet(colour string) []byte {
	return fmt.Appendf(nil, ":root{--accent:light-dark(lch(from %[1]s min(l,40) c h),lch(from %[1]s max(l,74) min(c,45) h))}\n", colour)
}
