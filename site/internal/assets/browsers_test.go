package assets

import (
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/readback-lab/readback/internal/needs"
	"github.com/readback-lab/readback/static"
)

// dispensable names the features that an oldest browser lacks, and what happens there.
var dispensable = map[string]string{
	"font-size-adjust":    "without it, a demo in wide type is a little taller",
	"@media scripting":    "the class scripted does its work",
	":details-content":    "the card opens its sections before it is printed",
	"content-visibility":  "the card opens its sections before it is printed",
	"break-after: avoid":  "a heading may end a printed page",
	"field-sizing":        "a text box keeps its rows, and scrolls",
	"font-family: math":   "the next font in the list is taken",
	"forced-color-adjust": "Safari forces no colours",
	"scrollbar-width":     "the scroll bar has its usual width",
	"text-wrap":           "lines break as usual",
	"print-color-adjust":  "the bundler adds a prefix",
	"text-size-adjust":    "the bundler adds a prefix",
	"user-select":         "the bundler adds a prefix",
}

// A feature is an entry of MDN's compatibility data, with those under it.
type feature map[string]any

func (f feature) at(names ...string) feature {
	for _, name := range names {
		f, _ = f[name].(map[string]any)
	}
	return f
}

// since gives the first version of a browser with the feature under its own name, or 0.
func (f feature) since(browser string) (first float64) {
	support := f.at("__compat", "support")[strings.ToLower(browser)]
	statements, several := support.([]any)
	if !several {
		statements = []any{support}
	}
	for _, statement := range statements {
		s, _ := statement.(map[string]any)
		added, _ := s["version_added"].(string)
		version, err := strconv.ParseFloat(strings.TrimPrefix(added, "≤"), 64)
		if err == nil && s["flags"] == nil && s["prefix"] == nil && s["alternative_name"] == nil && (first == 0 || version < first) {
			first = version
		}
	}
	return first
}

// lacking lists the oldest browsers that do not have it.
func (f feature) lacking() (browsers []string) {
	for _, browser := range oldest {
		version, _ := strconv.ParseFloat(browser.version, 64)
		if since := f.since(browser.name); f["__compat"] != nil && (since == 0 || since > version) {
			browsers = append(browsers, browser.name)
		}
	}
	return browsers
}

// byName adds f's descendants to an index, down to a depth.
func (f feature) byName(index map[string][]feature, depth int) map[string][]feature {
	for name := range f {
		if name != "__compat" && depth > 0 {
			key := strings.TrimSuffix(name, "_static")
			index[key] = append(index[key], f.at(name))
			f.at(name).byName(index, depth-1)
		}
	}
	return index
}

type compatibility struct {
	css          feature
	values, apis map[string][]feature
}

func readCompatibility(t *testing.T) compatibility {
	t.Helper()
	var data feature
	if err := json.Unmarshal([]byte(needs.File(t, "../../../node_modules/@mdn/browser-compat-data/data.json")), &data); err != nil {
		t.Fatal(err)
	}
	apis := data.at("javascript", "builtins").byName(data.at("api").byName(map[string][]feature{}, 2), 2)
	return compatibility{data.at("css"), data.at("css", "types").byName(map[string][]feature{}, 2), apis}
}

var (
	cssComments  = regexp.MustCompile(`(?s)/\*.*?\*/`)
	declarations = regexp.MustCompile(`([\w-]+):\s([^;{}]+);`)
	keywords     = regexp.MustCompile(`[a-z][a-z-]*`)
	callsOrUnits = regexp.MustCompile(`([a-z-]+)\(|\b\d+([a-z]+)\b`)
	pseudos      = regexp.MustCompile(`:([a-z][a-z-]*)`)
	atRules      = regexp.MustCompile(`@([a-z-]+)([^{;]*)`)
	tsProse      = regexp.MustCompile(`(?s)/\*.*?\*/|//[^\n]*|"[^"\n]*"`)
	apiNames     = regexp.MustCompile(`\.(\w+)|\b([A-Z]\w+)|\s(\w+)\(`)
	ownNames     = regexp.MustCompile(`(?m)\b(?:(?:function|const|let|readonly|private|class|interface|type) )+(\w+)|(\w+)\??: |^ *(?:async |get )?(\w+)\(.*\): `)
)

// inCSS finds the features that a stylesheet uses. A name may stand for several.
func (c compatibility) inCSS(text string) map[string][]feature {
	used := map[string][]feature{}
	text = cssComments.ReplaceAllString(text, "")
	for _, m := range declarations.FindAllStringSubmatch(text, -1) {
		name, value := m[1], m[2]
		property := c.css.at("properties", name)
		used[name] = []feature{property}
		if plain, _, ok := strings.Cut(value, ` / "`); ok && name == "content" && !strings.Contains(text, "content: "+plain+";") {
			used["content: alt_text"] = []feature{property.at("alt_text")}
		}
		for _, word := range keywords.FindAllString(value, -1) {
			if len(property.lacking()) == 0 {
				used[name+": "+word] = []feature{property.at(word)}
			}
		}
		for _, m := range callsOrUnits.FindAllStringSubmatch(value, -1) {
			used[m[1]+m[2]] = c.values[m[1]+m[2]]
		}
		if strings.Contains(value, "(from ") {
			used["relative colours"] = []feature{c.css.at("types", "color", "lch", "relative_syntax")}
		}
	}
	for _, m := range pseudos.FindAllStringSubmatch(text, -1) {
		used[m[0]] = []feature{c.css.at("selectors", m[1])}
	}
	for _, m := range atRules.FindAllStringSubmatch(text, -1) {
		used["@"+m[1]] = []feature{c.css.at("at-rules", m[1])}
		for _, word := range keywords.FindAllString(m[2], -1) {
			used["@"+m[1]+" "+word] = []feature{c.css.at("at-rules", m[1], word)}
		}
	}
	return used
}

// inScript goes by names alone. What only one engine has is left to tsc, which refuses it.
func (c compatibility) inScript(text string) map[string][]feature {
	used := map[string][]feature{}
	for _, m := range apiNames.FindAllStringSubmatch(tsProse.ReplaceAllString(text, ""), -1) {
		name := strings.Join(m[1:], "")
		used[name] = slices.DeleteFunc(slices.Clone(c.apis[name]), func(f feature) bool {
			engines := []float64{f.since("chrome"), f.since("firefox"), f.since("safari")}
			return slices.Sorted(slices.Values(engines))[1] == 0
		})
	}
	return used
}

// tooNew keeps the names of which no meaning is in all the oldest browsers.
func tooNew(used map[string][]feature) []string {
	maps.DeleteFunc(used, func(_ string, meanings []feature) bool {
		return len(meanings) == 0 || slices.ContainsFunc(meanings, func(f feature) bool { return len(f.lacking()) == 0 })
	})
	return slices.Sorted(maps.Keys(used))
}

func staticSources(t *testing.T) map[string]string {
	t.Helper()
	sources := map[string]string{}
	err := fs.WalkDir(static.FS, ".", func(name string, _ fs.DirEntry, err error) error {
		if extension := path.Ext(name); err != nil || extension != ".css" && extension != ".ts" || strings.HasSuffix(name, ".test.ts") {
			return err
		}
		text, err := fs.ReadFile(static.FS, name)
		sources[name] = string(text)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return sources
}

func TestTheOldestBrowsersHaveWhatWeUse(t *testing.T) {
	c := readCompatibility(t)
	sample := slices.Concat(
		tooNew(c.inCSS("@starting-style { a:popover-open { color: light-dark(red, blue); top: 1rcap; display: grid; } }")),
		tooNew(c.inScript("Promise.withResolvers(); node.checkVisibility(); items.map(f); new Highlight()")))
	if want := []string{":popover-open", "@starting-style", "light-dark", "rcap", "Highlight", "checkVisibility", "withResolvers"}; !slices.Equal(sample, want) {
		t.Errorf("in a sample it found %q, want %q", sample, want)
	}

	sources := staticSources(t)
	for name, text := range sources {
		for _, m := range ownNames.FindAllStringSubmatch(text, -1) {
			if path.Ext(name) == ".ts" {
				delete(c.apis, strings.Join(m[1:], ""))
			}
		}
	}
	for name, text := range sources {
		used := c.inScript(text)
		if path.Ext(name) == ".css" {
			used = c.inCSS(text)
		}
		for _, found := range tooNew(used) {
			if dispensable[found] == "" {
				t.Errorf("static/%s uses %s, which the oldest %v lack; do without it, or say in dispensable why they can", name, found, used[found][0].lacking())
			}
		}
	}

	// These are what the notice in theme/frame.css asks for.
	for _, browser := range oldest {
		since := max(c.css.at("properties", "grid-template-rows", "subgrid").since(browser.name),
			c.css.at("types", "length", "lh").since(browser.name), c.css.at("properties", "zoom").since(browser.name))
		if version := strconv.FormatFloat(since, 'f', -1, 64); version != browser.version {
			t.Errorf("the notice is shown before %s %s, but the oldest supported is %s", browser.name, version, browser.version)
		}
	}
}

func TestTheDocsNameTheOldestBrowsers(t *testing.T) {
	for _, name := range []string{"README.md", "docs/instructors.md"} {
		if text, err := os.ReadFile("../../../" + name); err != nil || !strings.Contains(string(text), OldestBrowsers()) {
			t.Errorf("%s does not say %q (%v)", name, OldestBrowsers(), err)
		}
	}
}
