package publish

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// A Kind is what a folder is written for. A site is public and a report is
// private, so neither may replace the other, hold it or lie inside it.
type Kind struct{ noun, flag string }

// The two kinds, with the flag that names the folder of each.
var (
	Site   = Kind{"site", "--out"}
	Report = Kind{"report", "--report"}
)

// sitePage is in every site and in no report.
const sitePage = "hand-in.html"

// isSite also knows a copy that was made without the hidden manifest.
func isSite(folder string) bool {
	_, pageErr := os.Stat(filepath.Join(folder, sitePage))
	_, assetsErr := os.Stat(filepath.Join(folder, "assets"))
	m, _ := readManifest(folder) // without one, it lists nothing
	return pageErr == nil && assetsErr == nil || slices.Contains(m.Files, sitePage)
}

func isReport(folder string) bool {
	m, _ := readManifest(folder) // without one, it lists nothing
	return slices.Contains(m.Files, "index.html") && !slices.Contains(m.Files, sitePage)
}

func (k Kind) keepApart(folder string) error {
	isOther, other := isReport, "a grading report, which is private"
	if k == Report {
		isOther, other = isSite, "the site that students see"
	}
	for _, near := range slices.Concat(around(folder), within(folder)) {
		if isOther(near) {
			return fmt.Errorf("%s: the folder %s holds %s; give %s a folder that is neither inside it nor around it", folder, near, other, k.flag)
		}
	}
	return nil
}

// around lists the folders that exist from this one upwards, as links really lead.
func around(folder string) (folders []string) {
	resolved, err := filepath.EvalSymlinks(folder)
	if parent := filepath.Dir(folder); err != nil && parent != folder {
		return around(parent)
	}
	for err == nil {
		folders = append(folders, resolved)
		parent := filepath.Join(resolved, "..")
		if _, err = os.Stat(parent); isSame(parent, resolved) {
			break
		}
		resolved = parent
	}
	return folders
}

// within lists the folders under one that readback has written to before. Any
// other is refused unless it is empty, and may be too large to search.
func within(folder string) (folders []string) {
	if _, err := readManifest(folder); err != nil {
		return nil
	}
	_ = fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error { // what cannot be read is passed over
		if err == nil && entry.IsDir() {
			if entry.Name() == ".git" {
				return fs.SkipDir
			}
			folders = append(folders, filepath.Join(folder, name))
		}
		return nil
	})
	return folders
}

// isSame compares files, not names, so links and letter case do not mislead it.
func isSame(a, b string) bool {
	aInfo, aErr := os.Stat(a)
	bInfo, bErr := os.Stat(b)
	return aErr == nil && bErr == nil && os.SameFile(aInfo, bInfo)
}

func holds(outer, inner string) bool {
	return slices.ContainsFunc(around(inner), func(folder string) bool { return isSame(outer, folder) })
}
