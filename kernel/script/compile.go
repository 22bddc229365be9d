package script

import (
	"errors"
	"fmt"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/readback-lab/readback/kernel"
	"github.com/readback-lab/readback/kernel/internal/schema"
)

const (
	fileName       = "policy"
	maxSourceBytes = 64 << 10
	// maxNesting keeps the compiler's recursion within a browser's stack.
	maxNesting = 200
	// noteReturn names a built-in that no source can spell.
	noteReturn = "return "
)

// dialect turns on all that Starlark has of Python.
var dialect = syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true, Recursion: true}

// A program is what the episodes of one request share. No policy can change it.
type program struct {
	world  *kernel.Definition
	source string

	compiled    *starlark.Program
	fault       error
	predeclared starlark.StringDict
	policyLine  int
	converter
	// running is the policy that the built-ins serve.
	running *policy
}

// compile does its work in the first call, so that it is supervised like one.
func (p *program) compile() error {
	if p.compiled == nil && p.fault == nil {
		p.predeclared = p.builtIns()
		p.compiled, p.fault = p.translate()
	}
	return p.fault
}

func (p *program) translate() (*starlark.Program, error) {
	if len(p.source) > maxSourceBytes {
		return nil, mistake(0, fmt.Sprintf("a policy has at most %d KiB of source; shorten it", maxSourceBytes>>10))
	}
	source := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(p.source, "\uFEFF"))
	file, err := dialect.Parse(fileName, source, 0)
	if wrong, ok := errors.AsType[syntax.Error](err); ok {
		return nil, syntaxMistake(wrong, source)
	}
	if err == nil {
		err = checkTree(file)
	}
	if err != nil {
		return nil, err
	}
	p.noteReturns(file)
	compiled, err := starlark.FileProgram(file, p.predeclared.Has)
	if wrong, ok := errors.AsType[resolve.ErrorList](err); ok {
		return nil, mistake(int(wrong[0].Pos.Line), p.unresolved(shorten(wrong[0].Msg)))
	}
	return compiled, err
}

// unresolved adds the built-ins to the names that the resolver suggests.
func (p *program) unresolved(message string) string {
	name, undefined := strings.CutPrefix(message, "undefined: ")
	if hinted := withHint(message); hinted != message || !undefined || strings.Contains(name, " ") {
		return hinted
	}
	unknown := schema.Unknown("name", name, append(p.predeclared.Keys(), starlark.Universe.Keys()...)).Error()
	if _, nearest, ok := strings.Cut(unknown, "; did you mean"); ok {
		return message + "; did you mean" + nearest
	}
	return message + "; give it a value first, or put it in quotes if it is text"
}

func checkTree(file *syntax.File) (err error) {
	depth, line := 0, 1
	syntax.Walk(file, func(node syntax.Node) bool {
		switch node := node.(type) {
		case nil:
			depth--
			return true
		case *syntax.LoadStmt:
			err = mistake(int(node.Load.Line), noModules)
		case *syntax.BinaryExpr:
			line = int(node.OpPos.Line)
		case *syntax.Ident:
			line = int(node.NamePos.Line)
		}
		if err == nil && depth >= maxNesting {
			err = mistake(line, fmt.Sprintf("this is nested more than %d deep; split it up", maxNesting))
		}
		if err == nil {
			depth++
		}
		return err == nil
	})
	return err
}

// noteReturns passes each value that policy returns through a built-in which
// notes the line, so that a value that is no proposal can be pointed at.
func (p *program) noteReturns(file *syntax.File) {
	for _, statement := range file.Stmts {
		def, ok := statement.(*syntax.DefStmt)
		if !ok || def.Name.Name != "policy" {
			continue
		}
		p.policyLine = int(def.Def.Line)
		syntax.Walk(def, func(node syntax.Node) bool {
			if r, ok := node.(*syntax.ReturnStmt); ok {
				call := &syntax.CallExpr{Fn: &syntax.Ident{NamePos: r.Return, Name: noteReturn}, Lparen: r.Return, Rparen: r.Return}
				if r.Result != nil {
					call.Args = []syntax.Expr{r.Result}
				}
				r.Result = call
			}
			inner, ok := node.(*syntax.DefStmt)
			return !ok || inner == def
		})
	}
}
