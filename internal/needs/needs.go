// Package needs lets a test do without a program or a file that a machine lacks.
package needs

import (
	"fmt"
	"os"
	"os/exec"
	"testing"
)

// Program returns the path of the first of names that is installed. Without
// one it skips the test, or under CI=true fails it.
func Program(t testing.TB, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	lack(t, names[0])
	return ""
}

// File is Program for a file, such as one of an npm package, and returns its text.
func File(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		lack(t, path)
	}
	return string(text)
}

func lack(t testing.TB, name string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatalf("%s is not installed, and CI may skip nothing", name)
	}
	// make test prints this file, since go test shows skips only with -v.
	if list, err := os.OpenFile(os.Getenv("READBACK_SKIPPED"), os.O_APPEND|os.O_WRONLY, 0); err == nil {
		defer list.Close()
		fmt.Fprintf(list, "SKIPPED %s: %s is not installed\n", t.Name(), name)
	}
	t.Skipf("%s is not installed", name)
}
