package assets

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
)

// DataScript wraps JSON for static/lib/data.ts, since a page opened from disk
// can load a script but fetch nothing.
func DataScript(value []byte) []byte {
	return fmt.Appendf(nil, `document.currentScript.dispatchEvent(new CustomEvent("data",{detail:%s}))`, value)
}

// Packed is gzipped JSON, for static/lib/packed.ts. Many hosts compress nothing.
type Packed []byte

// Pack packs a value that is large and repeats itself.
func Pack(value any) (Packed, error) {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	err := errors.Join(json.NewEncoder(writer).Encode(value), writer.Close())
	return packed.Bytes(), err
}
