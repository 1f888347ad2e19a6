package kit

import (
	"encoding/json"
	"regexp"
	"strings"
)

var graphQLFields = map[string]map[string]func(*Exchange, string){}

// HandleGraphQL registers the handler for the operations, posted to path, whose first field has that name.
// It finds the field's arguments in c.Args. What it returns is the field's value: selections are not applied.
func (f Family) HandleGraphQL(path, field string, handler Handler) {
	if graphQLFields[path] == nil {
		graphQLFields[path] = map[string]func(*Exchange, string){}
		register("POST "+path, func(e *Exchange) { f.dispatch(e, path) })
	}
	if graphQLFields[path][field] != nil {
		panic("the GraphQL field " + field + " is registered twice")
	}
	graphQLFields[path][field] = func(e *Exchange, alias string) {
		e.call.Family = f
		e.handler = func(c *Call) (any, error) {
			value, err := handler(c)
			if _, raw := value.(Raw); raw {
				return value, err
			}
			return Doc{alias: value}, err
		}
	}
}

func (f Family) dispatch(e *Exchange, path string) {
	alias, field, args, err := parseOperation(e.call.Body)
	if bind := graphQLFields[path][field]; bind != nil && err == nil {
		e.call.Args = args
		bind(e, alias)
		return
	}
	if err == nil {
		err = Unknown("POST %s (%s)", path, field)
	}
	f.Scope = nil
	e.call.Family, e.handler = f, func(*Call) (any, error) { return nil, err }
}

var graphQLToken = regexp.MustCompile(`"(?:[^"\\\n]|\\.)*"|#.*|[$\w.+-]+|[^\s,]`)

// operation reads as much of a GraphQL document as it takes to find the first field and its arguments.
type operation struct {
	tokens    []string
	variables Doc
	broken    bool
}

func parseOperation(body []byte) (alias, field string, args Doc, err error) {
	request, err := ParseJSON(body)
	if err != nil {
		return "", "", nil, err
	}
	o := operation{variables: Child(request, "variables")}
	for _, token := range graphQLToken.FindAllString(Text(request, "query"), -1) {
		if token[0] != '#' {
			o.tokens = append(o.tokens, token)
		}
	}
	for depth := 0; !o.broken && (depth > 0 || !o.accept("{")); {
		depth += map[string]int{"(": 1, ")": -1}[o.next()]
	}
	alias = o.next()
	field, args = alias, Doc{}
	if o.accept(":") {
		field = o.next()
	}
	if o.accept("(") {
		args = o.pairs(")", 0)
	}
	if o.broken {
		return "", "", nil, Invalid("Invalid syntax in the GraphQL query")
	}
	return alias, field, args, nil
}

func (o *operation) next() string {
	if len(o.tokens) == 0 {
		o.broken = true
		return ""
	}
	token := o.tokens[0]
	o.tokens = o.tokens[1:]
	return token
}

func (o *operation) accept(token string) bool {
	found := len(o.tokens) > 0 && o.tokens[0] == token
	if found {
		o.next()
	}
	return found
}

func (o *operation) pairs(end string, depth int) Doc {
	doc := Doc{}
	for !o.broken && !o.accept(end) {
		name := o.next()
		o.broken = o.broken || !o.accept(":")
		doc[name] = o.value(depth + 1)
	}
	return doc
}

func (o *operation) value(depth int) any {
	const maxDepth = 100
	o.broken = o.broken || depth > maxDepth
	token := o.next()
	switch {
	case token == "{":
		return o.pairs("}", depth)
	case token == "[":
		items := []any{}
		for !o.broken && !o.accept("]") {
			items = append(items, o.value(depth+1))
		}
		return items
	case strings.HasPrefix(token, "$"):
		return o.variables[token[1:]]
	case json.Valid([]byte(token)):
		var value any
		o.broken = DecodeJSON([]byte(token), &value) != nil || o.broken
		return value
	}
	o.broken = o.broken || strings.ContainsAny(token, `"():]}`)
	return token // an enum value
}
