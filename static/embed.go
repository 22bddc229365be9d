// Package static holds the TypeScript and CSS of the pages.
package static

import "embed"

// FS is this folder, which the site generator bundles.
//
//go:embed *
var FS embed.FS
