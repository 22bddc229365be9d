package assets

import (
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// oldest lists the oldest browsers that the pages support.
var oldest = []struct {
	name    string
	engine  api.EngineName
	version string
}{
	{"Chrome", api.EngineChrome, "117"},
	{"Edge", api.EngineEdge, "117"},
	{"Firefox", api.EngineFirefox, "126"},
	{"Safari", api.EngineSafari, "16.4"},
}

// OldestBrowsers names them for a reader.
func OldestBrowsers() string {
	var names []string
	for _, browser := range oldest {
		names = append(names, browser.name+" "+browser.version)
	}
	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " or " + names[last]
}

func engines() (all []api.Engine) {
	for _, browser := range oldest {
		all = append(all, api.Engine{Name: browser.engine, Version: browser.version})
	}
	return all
}
