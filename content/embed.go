// Package content holds the built-in course.
package content

import "embed"

// FS is the built-in course folder. It also holds this file, which no page
// links to and so no site publishes.
//
//go:embed *
var FS embed.FS
