package assets

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/readback-lab/readback/internal/wasmbuild"
)

func TestEveryModuleInARuntimeHasItsNotice(t *testing.T) {
	for _, variant := range wasmbuild.Variants {
		list := exec.Command("go", "list", "-deps", "-tags", variant, "-f", "{{with .Module}}{{if not .Main}}{{.Path}}{{end}}{{else}}Go{{end}}", "../../../wasm")
		list.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
		output, err := list.Output()
		if err != nil || len(output) == 0 {
			t.Fatal(err)
		}
		for _, module := range slices.Compact(slices.Sorted(strings.FieldsSeq(string(output)))) {
			// The golang.org/x modules share Go's own licence.
			covers := func(n Notice) bool {
				return n.Name == module || n.Name == "Go" && strings.HasPrefix(module, "golang.org/x/")
			}
			if !slices.ContainsFunc(Notices(), covers) {
				t.Errorf("add a file to static/licences with %q, an empty line and its licence", module)
			}
		}
	}
}
