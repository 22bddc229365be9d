package pages

import "fmt"

// accentStylesheet keeps the colour's hue and bounds its lightness, so that any
// accent has enough contrast with the light page and with the dark one. A browser
// that cannot derive one colour from another keeps the theme's accent.
func accentStylesheet(colour string) []byte {
	return fmt.Appendf(nil, `@supports (color:lch(from red min(l,40) c h)){
:root{--accent:lch(from %[1]s min(l,40) c h)}
@media screen and (prefers-color-scheme:dark){:root{--accent:lch(from %[1]s max(l,74) min(c,45) h)}}
}
`, colour)
}
