// Package publish writes a site or a grading report into a folder without losing anything.
package publish

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

const (
	manifestName   = ".readback.json"
	manifestFormat = 1
	stagingName    = ".readback-staging"
)

// The manifest lists what builds wrote, which is all that a build may remove.
type manifest struct {
	Format int      `json:"format"`
	Files  []string `json:"files"`
}

func readManifest(folder string) (m manifest, err error) {
	data, err := os.ReadFile(filepath.Join(folder, manifestName))
	if err == nil {
		err = json.Unmarshal(data, &m)
	}
	return m, err
}

// A Destination is a folder that a build may write to.
type Destination struct {
	kind     Kind
	folder   string
	previous []string
}

// hostFiles may be in a folder before its first build, as in a fresh clone.
var hostFiles = []string{".git", "CNAME", ".nojekyll", ".gitignore", ".gitkeep", ".DS_Store", stagingName}

// Prepare refuses a folder that holds the course or someone else's files, and
// one in which a site and a report would meet.
func Prepare(kind Kind, folder, courseFolder string) (*Destination, error) {
	folder = filepath.Clean(folder)
	if err := kind.keepApart(folder); err != nil {
		return nil, err
	}
	d := &Destination{kind: kind, folder: folder}
	entries, err := os.ReadDir(folder)
	if errors.Is(err, fs.ErrNotExist) {
		return d, nil
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w; give %s a new or empty folder", folder, errors.Unwrap(err), kind.flag)
	}
	if courseFolder != "" && holds(folder, courseFolder) {
		return nil, fmt.Errorf("%s: this folder is the course or holds it; give %s another folder", folder, kind.flag)
	}
	file := filepath.Join(folder, manifestName)
	m, err := readManifest(folder)
	if errors.Is(err, fs.ErrNotExist) {
		for _, entry := range entries {
			if !slices.Contains(hostFiles, entry.Name()) {
				return nil, fmt.Errorf("%s: this folder holds %s, which readback did not write; give %s a new or empty folder", folder, entry.Name(), kind.flag)
			}
		}
		return d, nil
	}
	if m.Format > manifestFormat {
		return nil, fmt.Errorf("%s: a newer readback built this %s (format %d); upgrade, or give %s another folder", file, kind.noun, m.Format, kind.flag)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: the list of built files is damaged (%w); give %s a new or empty folder", file, err, kind.flag)
	}
	d.previous = m.Files
	return d, nil
}

// Write stages every changed file before it touches the previous site, so a
// full disk or the end of ctx leaves that whole. What follows the staging takes
// moments, and ctx does not cut it short.
func (d *Destination) Write(ctx context.Context, files map[string][]byte) error {
	if err := os.MkdirAll(d.folder, 0o755); err != nil {
		return err
	}
	// Through a root, neither a link nor an edited manifest reaches outside.
	root, err := os.OpenRoot(d.folder)
	if err != nil {
		return err
	}
	defer root.Close()
	if err := errors.Join(root.RemoveAll(stagingName), root.Mkdir(stagingName, 0o755)); err != nil {
		return err
	}
	defer func() { _ = root.RemoveAll(stagingName) }() // or the next build will
	names := slices.SortedFunc(maps.Keys(files), assetsFirst)
	changed, err := d.stage(ctx, root, names, files)
	if err != nil {
		return err
	}
	return d.commit(root, names, changed)
}

// An interruption is context.Canceled, in words for the user.
type interruption struct{ *Destination }

func (i interruption) Error() string {
	return fmt.Sprintf("%s: the work was interrupted, and the %s is as it was", i.folder, i.kind.noun)
}

func (interruption) Unwrap() error { return context.Canceled }

// assetsFirst means that even a build killed outright leaves no page without
// the files that it names.
func assetsFirst(a, b string) int {
	if aPage, bPage := path.Ext(a) == ".html", path.Ext(b) == ".html"; aPage && !bPage {
		return 1
	} else if bPage && !aPage {
		return -1
	}
	return strings.Compare(a, b)
}

func staged(index int) string { return fmt.Sprintf("%s/%d", stagingName, index) }

func (d *Destination) stage(ctx context.Context, root *os.Root, names []string, files map[string][]byte) (changed []bool, err error) {
	ours := set(d.previous)
	changed = make([]bool, len(names))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, name := range names {
		group.Go(func() error {
			existing, err := root.ReadFile(name)
			switch {
			case ctx.Err() != nil:
				return interruption{d}
			case errors.Is(err, fs.ErrNotExist):
			case err != nil:
				return fmt.Errorf("%s: %w; move it out of the way", filepath.Join(d.folder, name), errors.Unwrap(err))
			case bytes.Equal(existing, files[name]), name == ".nojekyll":
				return nil
			case !ours[name]:
				return fmt.Errorf("%s: readback did not write this file, and would replace it; move it, or rename the lesson", filepath.Join(d.folder, name))
			}
			changed[i] = true
			return root.WriteFile(staged(i), files[name], 0o644)
		})
	}
	return changed, group.Wait()
}

func (d *Destination) commit(root *os.Root, names []string, changed []bool) error {
	current := set(names)
	stale := slices.DeleteFunc(slices.Clone(d.previous), func(name string) bool { return current[name] })
	if err := writeManifest(root, slices.Concat(names, stale)); err != nil {
		return err
	}
	made := map[string]bool{".": true}
	for i, name := range names {
		if folder := path.Dir(name); !made[folder] {
			made[folder] = true
			if err := root.MkdirAll(folder, 0o755); err != nil {
				return err
			}
		}
		if changed[i] {
			if err := root.Rename(staged(i), name); err != nil {
				return err
			}
		}
	}
	for _, name := range stale {
		// Then the folders that this leaves empty: removing any other fails.
		for name != "." && root.Remove(name) == nil {
			name = path.Dir(name)
		}
	}
	return writeManifest(root, names)
}

func writeManifest(root *os.Root, names []string) error {
	data, err := json.MarshalIndent(manifest{manifestFormat, names}, "", " ")
	if err != nil {
		return err
	}
	staging := path.Join(stagingName, manifestName)
	if err := root.WriteFile(staging, data, 0o644); err != nil {
		return err
	}
	return root.Rename(staging, manifestName)
}

func set(names []string) map[string]bool {
	members := make(map[string]bool, len(names))
	for _, name := range names {
		members[name] = true
	}
	return members
}
