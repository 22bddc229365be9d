// Dist archives what `make dist` has staged: each folder in STAGING becomes an
// archive in OUT, and checksums.txt lists them. It is Go so that a release needs
// no other tool, and gives the same bytes each time.
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"strings"
	"time"
)

var modified = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: dist STAGING OUT")
	}
	if err := archiveAll(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func archiveAll(staging, out string) error {
	folders, err := os.ReadDir(staging)
	if err != nil {
		return err
	}
	var checksums []byte
	for _, folder := range folders {
		name, write := folder.Name()+".zip", writeZip
		if strings.Contains(name, "_linux_") || strings.Contains(name, "_darwin_") {
			name, write = folder.Name()+".tar.gz", writeTar
		}
		var archive bytes.Buffer
		if err := write(&archive, os.DirFS(filepath.Join(staging, folder.Name()))); err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(out, name), archive.Bytes(), 0o644); err != nil {
			return err
		}
		checksums = fmt.Appendf(checksums, "%x  %s\n", sha256.Sum256(archive.Bytes()), name)
	}
	return os.WriteFile(filepath.Join(out, "checksums.txt"), checksums, 0o644)
}

func writeZip(w io.Writer, folder fs.FS) error {
	archive := zip.NewWriter(w)
	err := copyFiles(folder, func(name string, _ int) (io.Writer, error) {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: modified}
		header.SetMode(0o644)
		return archive.CreateHeader(header)
	})
	return errors.Join(err, archive.Close())
}

func writeTar(w io.Writer, folder fs.FS) error {
	compressed := gzip.NewWriter(w)
	archive := tar.NewWriter(compressed)
	err := copyFiles(folder, func(name string, size int) (io.Writer, error) {
		header := &tar.Header{Name: name, Size: int64(size), Mode: 0o644, ModTime: modified}
		if name == "readback" {
			header.Mode = 0o755
		}
		return archive, archive.WriteHeader(header)
	})
	return errors.Join(err, archive.Close(), compressed.Close())
}

func copyFiles(folder fs.FS, create func(name string, size int) (io.Writer, error)) error {
	return fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(folder, name)
		if err != nil {
			return err
		}
		w, err := create(name, len(data))
		if err == nil {
			_, err = w.Write(data)
		}
		return err
	})
}
