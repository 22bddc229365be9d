package assets

import "fmt"

// DataScript wraps JSON for static/lib/data.ts, since a page opened from disk
// can load a script but fetch nothing.
func DataScript(json []byte) []byte {
	return fmt.Appendf(nil, `document.currentScript.dispatchEvent(new CustomEvent("data",{detail:%s}))`, json)
}
