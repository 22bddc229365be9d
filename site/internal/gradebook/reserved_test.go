package gradebook_test

import (
	"github.com/readback-lab/readback/site/internal/gradebook"
	"github.com/readback-lab/readback/site/internal/pages"
)

// Package pages imports gradebook, so only a test outside it can ask for this.
func init() { gradebook.Reserved = pages.Reserved() }
