package firstgen

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

// selection is a field that a request asks for, or an inline fragment.
type selection struct {
	alias, name string
	onType      string // of a fragment
	args        kit.Doc
	children    []selection
}

var token = regexp.MustCompile(`"(?:[^"\\\n]|\\.)*"|#.*|\.\.\.|[$\w-]+|[^\s,]`)

type parser struct {
	tokens    []string
	variables kit.Doc
}

// parseSelection returns the first top field of the request.
func parseSelection(c *kit.Call) (selection, error) {
	request, err := c.JSON()
	if err != nil {
		return selection{}, err
	}
	tokens := token.FindAllString(kit.Text(request, "query"), -1)
	p := parser{slices.DeleteFunc(tokens, func(t string) bool { return t[0] == '#' }), kit.Child(request, "variables")}
	for len(p.tokens) > 0 && !p.accept("{") {
		if p.arguments() == nil {
			p.next()
		}
	}
	fields, closed := p.selections(0)
	if !closed || len(fields) == 0 || len(p.tokens) > 0 {
		return selection{}, kit.Invalid("Invalid syntax in the GraphQL query")
	}
	return fields[0], nil
}

func (p *parser) next() (text string) {
	if len(p.tokens) > 0 {
		text, p.tokens = p.tokens[0], p.tokens[1:]
	}
	return text
}

func (p *parser) accept(text string) bool {
	return len(p.tokens) > 0 && p.tokens[0] == text && p.next() != ""
}

// arguments reads a list in brackets, if one follows. It keeps numbers and variables, which is all that inner fields take.
func (p *parser) arguments() kit.Doc {
	if !p.accept("(") {
		return nil
	}
	args := kit.Doc{}
	for len(p.tokens) > 0 && !p.accept(")") {
		if name := p.next(); p.accept(":") {
			value := p.next()
			if args[name] = value; strings.HasPrefix(value, "$") {
				args[name] = p.variables[value[1:]]
			}
		}
	}
	return args
}

// selections reads up to the closing brace.
func (p *parser) selections(depth int) (fields []selection, closed bool) {
	const maxDepth = 100
	for !p.accept("}") {
		if len(p.tokens) == 0 || depth > maxDepth {
			return nil, false
		}
		var s selection
		if p.accept("...") && p.accept("on") {
			s.onType = p.next()
		} else {
			s.alias = p.next()
			if s.name = s.alias; p.accept(":") {
				s.name = p.next()
			}
			s.args = p.arguments()
		}
		if p.accept("{") {
			if s.children, closed = p.selections(depth + 1); !closed {
				return nil, false
			}
		}
		fields = append(fields, s)
	}
	return fields, true
}

// project keeps what a field selects of its value. An object names its type in __typename, for fragments.
func project(value any, s selection) any {
	switch value := value.(type) {
	case func(args kit.Doc) kit.Doc:
		return project(value(s.args), s)
	case []kit.Doc:
		return projectAll(value, s)
	case []any:
		return projectAll(value, s)
	case kit.Doc:
		if value == nil {
			return nil
		}
		out := kit.Doc{}
		for _, child := range s.children {
			switch child.onType {
			case "":
				out[child.alias] = project(value[child.name], child)
			case value["__typename"]:
				maps.Copy(out, project(value, child).(kit.Doc))
			}
		}
		return out
	}
	return value
}

func projectAll[T any](items []T, s selection) []any {
	out := make([]any, len(items))
	for i, item := range items {
		out[i] = project(item, s)
	}
	return out
}
