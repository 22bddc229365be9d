// Pack writes the runtimes where the "packed" build tag embeds them. The
// Makefile runs it from the top of the module.
package main

import (
	"log"

	"github.com/readback-lab/readback/internal/wasmbuild"
)

func main() {
	for _, variant := range wasmbuild.Variants {
		runtime, err := wasmbuild.Load(variant)
		if err == nil {
			err = runtime.Save("internal/wasmbuild/packed", variant)
		}
		if err != nil {
			log.Fatal(err)
		}
	}
}
