// Package assets bundles the TypeScript and CSS that a page needs.
package assets

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/readback-lab/readback/site/internal/course"
	"github.com/readback-lab/readback/static"
)

// Bundled is one script and one stylesheet, which hold the frame and a set of
// widgets. What several widgets import, such as the store, is in it once.
type Bundled struct {
	// Script and Stylesheet are addresses.
	Script, Stylesheet string
	// Files also holds the runtimes that the script may load.
	Files map[string][]byte
}

var bundles memo[*Bundled]

// Bundle makes the files for a page that mounts these widgets.
func Bundle(widgets []string) (*Bundled, error) {
	widgets = slices.Compact(slices.Sorted(slices.Values(widgets)))
	return bundles.get(strings.Join(widgets, " "), func() (*Bundled, error) { return bundle(widgets) })
}

func bundle(widgets []string) (*Bundled, error) {
	script := `import { start } from "./frame/start.ts";`
	stylesheet, mounts := `@import "./theme/theme.css";`, ""
	for i, name := range widgets {
		folder := "widgets/" + name
		if !exists(folder) {
			return nil, fmt.Errorf("there is no widget static/%s", folder)
		}
		if exists(folder + "/main.ts") {
			script += fmt.Sprintf(`import { mount as mount%d } from "./%s/main.ts";`, i, folder)
			mounts += fmt.Sprintf("%q: mount%d,", name, i)
		}
		if exists(folder + "/style.css") {
			stylesheet += fmt.Sprintf(`@import "./%s/style.css";`, folder)
		}
	}
	return Link("page", script+"start({"+mounts+"});", stylesheet)
}

// Link bundles TypeScript and CSS whose imports are relative to static/.
func Link(name, script, stylesheet string) (*Bundled, error) {
	b := &Bundled{Files: map[string][]byte{}}
	code, scriptErr := compile(script, api.LoaderTS, runtimePlugin(b.Files))
	styles, styleErr := compile(stylesheet, api.LoaderCSS)
	b.Script, b.Stylesheet = course.HashedAddress(name+".js", code), course.HashedAddress(name+".css", styles)
	b.Files[b.Script], b.Files[b.Stylesheet] = code, styles
	return b, errors.Join(scriptErr, styleErr)
}

func exists(name string) bool {
	_, err := fs.Stat(static.FS, name)
	return err == nil
}

// compile makes a classic script, since a page opened from disk loads no module.
func compile(entry string, loader api.Loader, plugins ...api.Plugin) ([]byte, error) {
	result := api.Build(api.BuildOptions{
		Stdin:  &api.StdinOptions{Contents: entry, Loader: loader},
		Bundle: true, Format: api.FormatIIFE, Target: api.ES2022, Engines: engines(),
		TsconfigRaw:      `{"compilerOptions":{"strict":true}}`,
		MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true,
		Plugins: append(plugins, staticPlugin),
	})
	if len(result.Errors) > 0 {
		return nil, errors.New(strings.Join(api.FormatMessages(result.Errors, api.FormatMessagesOptions{}), ""))
	}
	return result.OutputFiles[0].Contents, nil
}

// staticPlugin reads imports from the embedded folder, not from the disk.
var staticPlugin = api.Plugin{Name: "static", Setup: func(build api.PluginBuild) {
	build.OnResolve(api.OnResolveOptions{Filter: `^\.`}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
		name := path.Join(path.Dir(args.Importer), args.Path)
		if path.Ext(name) == "" {
			name += ".ts"
		}
		return api.OnResolveResult{Path: name, Namespace: "static"}, nil
	})
	build.OnLoad(api.OnLoadOptions{Filter: ".", Namespace: "static"}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
		data, err := fs.ReadFile(static.FS, args.Path)
		return api.OnLoadResult{Contents: new(string(data)), Loader: api.LoaderDefault}, err
	})
}}

// A memo makes each value once, however many pages ask for it at a time.
type memo[Value any] struct{ values sync.Map }

func (m *memo[Value]) get(key string, create func() (Value, error)) (Value, error) {
	once, _ := m.values.LoadOrStore(key, sync.OnceValues(create))
	return once.(func() (Value, error))()
}
