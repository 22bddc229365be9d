package site

import (
	"context"
	"io"
	"net"

	"github.com/readback-lab/readback/site/internal/preview"
)

// Serve previews the course until ctx ends. Open pages reload when a file is
// saved, or show why the course no longer builds, which is also written to log.
func (s *Source) Serve(ctx context.Context, listener net.Listener, log io.Writer) error {
	return preview.Serve(ctx, listener, s.folder, log, func() (map[string][]byte, error) { return s.Render("") })
}
