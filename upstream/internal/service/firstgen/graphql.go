package firstgen

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-harness/upstream/internal/client"
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// absences are the only way in which the GraphQL API says "not found".
var absences = []string{
	"No secret exists", "User does not exist", "No User Group exists", "Connector does not exist", "Provider does not exist",
	"Application does not exist",
}

var graphQL = &client.Family{
	AccountParams: []string{"accountId"}, Envelope: "data", FirstGen: true,
	Failed:  func(reply Doc) bool { return client.HasErrors(reply) || hasResponseMessages(reply) },
	Missing: func(e *client.Error) bool { return failedWith(e, absences...) },
}

const graphQLRoute = "POST /api/graphql"

// failedWith reports whether a query or mutation itself failed with one of the phrases. A refused key is no such failure.
func failedWith(err error, phrases ...string) bool {
	failure, ok := errors.AsType[*client.Error](err)
	return ok && client.HasErrors(failure.Body) &&
		(failure.Says(http.StatusOK, phrases...) || failure.Says(http.StatusBadRequest, phrases...))
}

// quoted spells text as a GraphQL string, whose escapes are JSON's.
func quoted(text string) string {
	literal, _ := json.Marshal(text)
	return string(literal)
}

// query asks for one field. Its variables are texts and whole numbers.
func query(ctx context.Context, call *Call, field string, variables Doc) (Doc, error) {
	var declared []string
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		kind := "String!"
		if _, isNumber := variables[name].(int); isNumber {
			kind = "Int!"
		}
		declared = append(declared, "$"+name+": "+kind)
	}
	head := "query"
	if declared != nil {
		head += "(" + strings.Join(declared, ", ") + ")"
	}
	value, err := call.GraphQL(ctx, graphQLRoute, head+" { "+field+" }", variables)
	return tree.Object(value), err
}

// finder is a field that gives one object for one text, which stands in it as a $variable or, quoted, in place of %s.
type finder string

var variableName = regexp.MustCompile(`\$(\w+)`)

func (f finder) find(ctx context.Context, call *Call, text, selection string) (Doc, error) {
	field, variables := string(f), Doc{}
	if name := variableName.FindStringSubmatch(field); name != nil {
		variables[name[1]] = text
	} else {
		field = fmt.Sprintf(field, quoted(text))
	}
	doc, err := query(ctx, call, field+" { "+selection+" }", variables)
	if err == nil && len(doc) == 0 {
		return nil, fmt.Errorf("the reply for %q is empty: it may be of another type", text)
	}
	return doc, err
}

// mutate sends a mutation, whose input is the variable of that name, and returns what it selects of the payload.
func mutate(ctx context.Context, call *Call, field, variable string, input Doc, selection string) (Doc, error) {
	inputType := strings.ToUpper(field[:1]) + field[1:] + "Input!"
	text := fmt.Sprintf("mutation($%[1]s: %[2]s) { %[3]s(input: $%[1]s) { %[4]s } }", variable, inputType, field, selection)
	payload, err := call.GraphQL(ctx, graphQLRoute, text, Doc{variable: input})
	return tree.Object(payload), err
}

// command sends a mutation that may be repeated, and whose payload does not matter.
func command(ctx context.Context, call *Call, field string, input Doc) error {
	_, err := mutate(ctx, call.Repeatable(), field, "input", input, "clientMutationId")
	return err
}

func pageOf(selection string) string { return " { nodes { " + selection + " } pageInfo { hasMore } }" }

const maxPages = 2000

// allPages collects the nodes of a connection.
func allPages(page func(offset int) (Doc, error)) ([]Doc, error) {
	var all []Doc
	offset := 0
	for range maxPages {
		connection, err := page(offset)
		if err != nil {
			return nil, err
		}
		nodes, _ := connection["nodes"].([]any)
		all, offset = append(all, tree.Objects(nodes, "")...), offset+len(nodes)
		if !tree.Flag(connection, "pageInfo.hasMore") || len(nodes) == 0 {
			return all, nil
		}
	}
	return nil, fmt.Errorf("the list never ends: it has more than the limit of %d pages", maxPages)
}

// listAll reads a top field that takes a limit and an offset.
func listAll(ctx context.Context, call *Call, field string, limit int, selection string) ([]Doc, error) {
	return allPages(func(offset int) (Doc, error) {
		return query(ctx, call, field+"(limit: $limit, offset: $offset)"+pageOf(selection), Doc{"limit": limit, "offset": offset})
	})
}

// listOfOne is the list that holds a document, unless that was not found.
func listOfOne(doc Doc, err error) ([]Doc, error) {
	if errors.Is(err, ErrNotFound) {
		return nil, nil
	}
	return []Doc{doc}, err
}

var errNothingGiven = errors.New("give its `id` or its `name`")

// byIDOrName is the Find of a data source that GraphQL can ask for in both ways.
func byIDOrName(byID, byName finder, selection string) func(context.Context, *Call) (Doc, error) {
	return func(ctx context.Context, call *Call) (Doc, error) {
		switch name := call.Text("name"); {
		case call.ID != "":
			return byID.find(ctx, call, call.ID, selection)
		case name != "":
			return byName.find(ctx, call, name, selection)
		}
		return nil, errNothingGiven
	}
}
