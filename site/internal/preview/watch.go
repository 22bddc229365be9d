package preview

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/readback-lab/readback/site/internal/course"
)

// settle lets an editor finish a save that takes several steps.
const settle = 60 * time.Millisecond

// watch signals once for each burst of changes under folder, until ctx ends.
func watch(ctx context.Context, folder string) (<-chan struct{}, error) {
	folder, err := filepath.EvalSymlinks(folder)
	if err != nil {
		return nil, err
	}
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("%s: cannot watch for changes: %w", folder, err)
	}
	watchTree(watcher, folder)
	changes := make(chan struct{}, 1)
	go func() {
		defer watcher.Close()
		var settled <-chan time.Time
		for {
			select {
			case <-ctx.Done():
				return
			case event := <-watcher.Events:
				if event.Op != fsnotify.Chmod && !course.Ignored(filepath.Base(event.Name)) {
					settled = time.After(settle)
				}
			case err := <-watcher.Errors:
				if errors.Is(err, fsnotify.ErrEventOverflow) { // anything may have changed
					settled = time.After(settle)
				}
			case <-settled:
				watchTree(watcher, folder)
				select {
				case changes <- struct{}{}:
				default: // a rebuild is already due
				}
			}
		}
	}()
	return changes, nil
}

// watchTree skips what it cannot read, which the build will report.
func watchTree(watcher *fsnotify.Watcher, folder string) {
	_ = filepath.WalkDir(folder, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return nil //nolint:nilerr // see above
		}
		if name != folder && course.Ignored(entry.Name()) || watcher.Add(name) != nil {
			return fs.SkipDir
		}
		return nil
	})
}
