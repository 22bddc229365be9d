//go:build packed

package wasmbuild

import (
	"embed"
	"io/fs"
)

//go:embed packed
var packedFolder embed.FS

func init() {
	packed, _ = fs.Sub(packedFolder, "packed") // the name is valid
}
