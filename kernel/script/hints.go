package script

import (
	"slices"
	"strings"
	"unicode"

	"go.starlark.net/syntax"
)

// Starlark looks like Python, so students write Python. These tables turn the
// errors that follow into what to write instead.

const (
	noModules    = "there are no modules to import; delete this line, and use the built-in functions and the world's helpers"
	noExceptions = `there are no exceptions; test first, as in: if key in memory, or use memory.get(key). fail("why") ends the run`
	noGlobals    = `there is no global or nonlocal; keep the value in memory, as in: memory["count"] = memory.get("count", 0) + 1`
	noGenerators = "there are no generators; build a list in square brackets, as in: any([x > 0 for x in items])"
)

// keywordHints go by a word of Python on the line that does not parse.
var keywordHints = map[string]string{
	"import": noModules, "try": noExceptions, "except": noExceptions, "finally": noExceptions, "raise": noExceptions,
	"global": noGlobals, "nonlocal": noGlobals, "yield": noGenerators,
	"is":     `there is no "is"; write x == None, or x != None`,
	"class":  `there are no classes; use functions and a dict, as in: courier = {"route": []}`,
	"del":    `there is no del; write memory.pop("key"), or items.pop(0)`,
	"with":   "there is no with; a policy has no files to open",
	"assert": `there is no assert; write: if not condition: fail("why")`,
}

func syntaxMistake(err syntax.Error, source string) error {
	lines := strings.Split(source, "\n")
	line := min(int(err.Pos.Line), len(lines))
	// The parser reports where it has read to, which is past the end of a line.
	if strings.HasPrefix(err.Msg, "got newline") && err.Pos.Col == 1 && line > 1 {
		line--
	}
	for line > 1 && strings.TrimSpace(lines[line-1]) == "" {
		line--
	}
	return mistake(line, syntaxHint(shorten(err.Msg), codeOf(lines[line-1])))
}

func syntaxHint(message, code string) string {
	words := strings.FieldsFunc(code, func(r rune) bool { return r != '_' && r != '"' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	for _, word := range words {
		if hint := keywordHints[word]; hint != "" {
			return hint
		}
	}
	says := func(part string) bool { return strings.Contains(message, part) }
	switch {
	case says("got string literal") && (slices.Contains(words, `f"`) || slices.Contains(words, `F"`)):
		return `there are no f-strings; write "at {}".format(x), or print("at", x)`
	case says("got '**'"):
		return "there is no **; write x * x, or pow(x, 3)"
	case says("does not associate"):
		return "comparisons cannot be chained; write a < b and b < c"
	case says("want ':'") && strings.Contains(code, "{") && (says("got ','") || says("got '}'") || says("got for")):
		return "there are no set literals; write set([a, b]), or set([x for x in items])"
	case says("got for"):
		return noGenerators
	case says("got ':'") && strings.Contains(code, ":="):
		return "there is no :=; assign on a line of its own"
	case strings.Contains(code, "->") || says("got ':', want ')'") || says("got ':', want newline") && !strings.HasSuffix(code, ":"):
		return "there are no type annotations; write def policy(obs, memory): and count = 0"
	case says("unexpected input character") && strings.ContainsAny(message, "“”‘’"):
		return `these quotes are curly; type straight ones, as in "E"`
	case says(`character '\u00a0'`):
		return "this line has a no-break space; type a plain space in its place"
	case says("got '=', want ':'"):
		return "= assigns; to compare, write =="
	case says("got newline, want ':'"):
		return "a colon is missing; end this line with :"
	case says("want indent"):
		return "the line after a colon must be indented; begin it with four more spaces"
	case says("got indent") || says("unindent"):
		return "this line is not indented like those around it; line it up, with spaces"
	}
	return "this does not parse: " + message
}

// codeOf drops a line's comment, and leaves of each string only `" `.
func codeOf(line string) string {
	var code strings.Builder
	var quote rune
	escaped := false
	for _, r := range line {
		switch {
		case escaped:
			escaped = false
		case quote != 0:
			if escaped = r == '\\'; r == quote {
				quote = 0
			}
		case r == '"' || r == '\'':
			quote = r
			code.WriteString(`" `)
		case r == '#':
			return strings.TrimSpace(code.String())
		default:
			code.WriteRune(r)
		}
	}
	return strings.TrimSpace(code.String())
}

// messageHints go by a part of the message of an error found later. The first
// that fits is taken.
var messageHints = []struct{ part, hint string }{
	{"list has no .sort ", "write items = sorted(items)"},
	{"list has no .reverse ", "write items = reversed(items)"},
	{"has no .copy ", "write list(items), or dict(entries)"},
	{"has no .popleft ", "write items.pop(0)"},
	{"list has no .count ", "write len([x for x in items if x == wanted])"},
	{"string value is not iterable", "write text.elems()"},
	{"got string, want iterable", "write text.elems()"},
	{"frozen", "what comes from obs is read-only, so change a copy: list(items), or dict(entries)"},
	{"NoneType", "the value is None, as obs.receipt is before the first action and a route is when there is none, so test it first"},
	{"dict has no .", `write memory["name"]`},
	{"field of dict", `write memory["name"] = value`},
	{"not in dict", "memory starts empty, so write memory.get(key, default)"},
	{"referenced before assignment", "a variable does not last from one call to the next, so keep it in memory"},
	{"unhashable type: list", "write a cell as a tuple: (x, y)"},
	{"string + int", "write str(number)"},
	{"unknown conversion", `write "%s" % round(x, 2)`},
	{"format spec features not supported", `write "{}".format(round(x, 2))`},
	{"undefined: true ", "write True"},
	{"undefined: false ", "write False"},
	{"undefined: null ", "write None"},
	{"undefined: isinstance ", `write type(x) == "string"`},
	{"undefined: map ", "write [f(x) for x in items]"},
	{"undefined: filter ", "write [x for x in items if f(x)]"},
	{"undefined: deque ", "use a list, with append(x) and pop(0)"},
	{"undefined: random ", "a policy has no source of chance, so that every run can be replayed"},
	{"undefined: open ", "a policy has no files"},
	{"undefined: time ", "a policy has no clock but obs.tick"},
}

func withHint(message string) string {
	for _, known := range messageHints {
		if strings.Contains(message+" ", known.part) {
			message, _, _ = strings.Cut(message, " (did you mean")
			return message + "; " + known.hint
		}
	}
	return message
}
