// Package needs lets a test do without a program that a machine lacks.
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
	if os.Getenv("CI") == "true" {
		t.Fatalf("%s is not installed, and CI may skip nothing", names[0])
	}
	// make test prints this file, since go test shows skips only with -v.
	if list, err := os.OpenFile(os.Getenv("READBACK_SKIPPED"), os.O_APPEND|os.O_WRONLY, 0); err == nil {
		defer list.Close()
		fmt.Fprintf(list, "SKIPPED %s: %s is not installed\n", t.Name(), names[0])
	}
	t.Skipf("%s is not installed", names[0])
	return ""
}
