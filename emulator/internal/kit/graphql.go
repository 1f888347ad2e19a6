package kit

import (
	"maps"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/parser"
)

// graphQLRoutes holds, by path and field name, what gives an exchange its family and handler.
var graphQLRoutes = map[string]map[string]func(*Exchange){}

// HandleGraphQL registers the handler for the operations, posted to path, whose first field has that name.
// It finds the field's arguments in c.Args. What it returns is the field's whole value, unless it is wrapped in [OnlySelected].
func (f Family) HandleGraphQL(path, field string, handler Handler) {
	if graphQLRoutes[path] == nil {
		graphQLRoutes[path] = map[string]func(*Exchange){}
		register("POST "+path, func(e *Exchange) { f.dispatch(e, path) })
	}
	if graphQLRoutes[path][field] != nil {
		panic("the GraphQL field " + field + " is registered twice")
	}
	graphQLRoutes[path][field] = func(e *Exchange) {
		e.call.Family = f
		e.handler = func(c *Call) (any, error) {
			value, err := handler(c)
			if _, raw := value.(Raw); raw {
				return value, err
			}
			return Doc{c.query.field.Alias: value}, err
		}
	}
}

func (f Family) dispatch(e *Exchange, path string) {
	q, err := parseQuery(e.call.Body)
	if err == nil {
		if bind := graphQLRoutes[path][q.field.Name]; bind != nil {
			e.call.query, e.call.Args = q, q.arguments(q.field)
			bind(e)
			return
		}
		err = Unknown("POST %s (%s)", path, q.field.Name)
	}
	f.Scope = nil
	e.call.Family, e.handler = f, func(*Call) (any, error) { return nil, err }
}

// graphQLQuery is a parsed GraphQL request. It is not checked against a schema.
type graphQLQuery struct {
	document  *ast.QueryDocument
	field     *ast.Field // the first field of the first operation, which is the only one that is answered
	variables Doc
}

var errGraphQLSyntax = Invalid("Invalid syntax in the GraphQL query")

func parseQuery(body []byte) (*graphQLQuery, error) {
	request, err := ParseJSON(body)
	if err != nil {
		return nil, err
	}
	const maxTokens = 100_000 // the parser is recursive, so endless nesting would overflow the stack
	document, err := parser.ParseQueryWithTokenLimit(&ast.Source{Input: Text(request, "query")}, maxTokens)
	if err != nil || len(document.Operations) == 0 {
		return nil, errGraphQLSyntax
	}
	field, isField := document.Operations[0].SelectionSet[0].(*ast.Field)
	if !isField {
		return nil, Unknown("a GraphQL operation that begins with a fragment")
	}
	return &graphQLQuery{document, field, Child(request, "variables")}, nil
}

// arguments returns a field's arguments, with variables filled in. One that holds a number beyond 64 bits is left out.
func (q *graphQLQuery) arguments(field *ast.Field) Doc {
	args := Doc{}
	for _, argument := range field.Arguments {
		if value, err := argument.Value.Value(q.variables); err == nil {
			args[argument.Name] = cloneValue(value)
		}
	}
	return args
}

// OnlySelected makes a GraphQL handler reply with only the fields that the request selects.
// An object names its type in "__typename", for inline fragments, and a field that takes arguments is a func(args Doc) Doc.
// Named fragments, and requests of several operations, are refused.
func OnlySelected(resolve func(*Call) (Doc, error)) Handler {
	return func(c *Call) (any, error) {
		if document := c.query.document; len(document.Operations) > 1 || len(document.Fragments) > 0 {
			return nil, errGraphQLSyntax
		}
		value, err := resolve(c)
		if err != nil {
			return nil, err
		}
		return c.query.selected(value, c.query.field), nil
	}
}

// selected keeps what a field selects of its value.
func (q *graphQLQuery) selected(value any, field *ast.Field) any {
	switch value := value.(type) {
	case func(args Doc) Doc:
		return q.selected(value(q.arguments(field)), field)
	case []Doc:
		return selectedOfEach(q, value, field)
	case []any:
		return selectedOfEach(q, value, field)
	case Doc:
		if value == nil {
			return nil
		}
		return q.selectedFields(value, field.SelectionSet)
	}
	return value
}

func (q *graphQLQuery) selectedFields(object Doc, selections ast.SelectionSet) Doc {
	out := Doc{}
	for _, selection := range selections {
		switch selection := selection.(type) {
		case *ast.Field:
			out[selection.Alias] = q.selected(object[selection.Name], selection)
		case *ast.InlineFragment:
			if selection.TypeCondition == "" || selection.TypeCondition == object["__typename"] {
				maps.Copy(out, q.selectedFields(object, selection.SelectionSet))
			}
		}
	}
	return out
}

func selectedOfEach[T any](q *graphQLQuery, items []T, field *ast.Field) []any {
	out := make([]any, len(items))
	for i, item := range items {
		out[i] = q.selected(item, field)
	}
	return out
}
