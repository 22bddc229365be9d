// Package wasmbuild supplies the kernel as WebAssembly.
//
// A command built by make has the "packed" build tag and carries the runtimes,
// which make compiles afresh each time. Any other (go install, go run, go test)
// compiles them on first use and caches them by the identity of their sources.
// Neither way can serve a stale one.
package wasmbuild

import (
	"io/fs"
	"os"
	"path/filepath"
)

// Variants lists the runtimes. Each is wasm/ compiled with its name as a build tag.
var Variants = []string{"base", "script"}

// A Runtime is a compiled variant.
type Runtime struct {
	// Module is gzipped WebAssembly.
	Module []byte
	// Support is the wasm_exec.js of the compiler that made it.
	Support []byte
}

// packed is nil unless the command carries its runtimes.
var packed fs.FS

// Load returns a variant.
func Load(variant string) (Runtime, error) {
	if packed != nil {
		return read(packed, variant)
	}
	return compileOnce(variant)
}

func read(folder fs.FS, name string) (r Runtime, err error) {
	if r.Module, err = fs.ReadFile(folder, name+".wasm.gz"); err == nil {
		r.Support, err = fs.ReadFile(folder, name+".js")
	}
	return r, err
}

// Save writes the runtime into folder. Another process never reads half of it.
func (r Runtime) Save(folder, name string) error {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	staging, err := os.MkdirTemp(folder, ".staging")
	if err != nil {
		return err
	}
	defer os.RemoveAll(staging)
	for file, data := range map[string][]byte{name + ".js": r.Support, name + ".wasm.gz": r.Module} {
		if err := os.WriteFile(filepath.Join(staging, file), data, 0o644); err != nil {
			return err
		}
		if err := os.Rename(filepath.Join(staging, file), filepath.Join(folder, file)); err != nil {
			return err
		}
	}
	return nil
}
