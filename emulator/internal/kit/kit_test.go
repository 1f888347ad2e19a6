package kit_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-harness/emulator/internal/apitest"
	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

func init() {
	shelves := &kit.Collection{Family: kit.V1, Kind: "shelf", Path: "/test[scope]/shelves"}
	shelves.Serve()
	(&kit.Collection{
		Family: kit.GRPC, Kind: "book", Path: "/test/shelves/{shelf}/books",
		Routes: kit.Routes{Update: "PATCH /test/shelves/{shelf}/books/{id}"},
		Parent: shelves, ParentParam: "shelf", IDField: "id", NewID: kit.Serial,
		Defaults: kit.Doc{"cover.color": "red"}, Hidden: []string{"locks.code"},
	}).Serve()
	kit.GraphQL.HandleGraphQL("/test/graphql", "echo", func(c *kit.Call) (any, error) { return c.Args, nil })
	kit.GraphQL.HandleGraphQL("/test/graphql", "pets", kit.OnlySelected(func(*kit.Call) (kit.Doc, error) {
		pets := []kit.Doc{{"__typename": "Cat", "name": "a", "lives": 9}, {"__typename": "Dog", "name": "b", "lives": 1}}
		return kit.Doc{"all": pets, "count": 2, "echo": func(args kit.Doc) kit.Doc { return args }}, nil
	}))
}

func TestPathScopesAndPaging(t *testing.T) {
	api := apitest.New(t)
	api.Do("POST /test/shelves", `{"identifier":"a/b ?"}`).Want(201)
	api.Do("POST /test/shelves", `{"identifier":"z"}`).Want(201)
	api.Do("POST /test/orgs/default/shelves", `{"identifier":"z"}`).Want(201)
	api.Do("POST /test/orgs/default/projects/nope/shelves", `{"identifier":"z"}`).Want(404, "code=ENTITY_NOT_FOUND")
	api.Do("POST /test/shelves", `{"identifier":`).Want(400)
	api.Do("GET /gateway/test/shelves/a%2Fb%20%3F", "").Want(200, "identifier=a/b ?")
	if page := api.Do("GET /test/shelves?page=1&limit=1", ""); page.Body != `[{"identifier":"z"}]` || page.Header.Get("X-Total-Elements") != "2" {
		t.Errorf("got %s with %v", page.Body, page.Header)
	}
	api.Do("GET /test/shelves?page=-1", "").Want(400)
	api.Do("PATCH /test/shelves/z", "{}").Want(501)
	api.Header.Set("If-Match", "0")
	api.Do("PUT /test/shelves/z", "{}").Want(200)
	api.Do("PUT /test/shelves/z", "{}").Want(400, "code=OPTIMISTIC_LOCKING_EXCEPTION")
}

func TestChildrenLiveAndDieWithTheirParent(t *testing.T) {
	api := apitest.New(t)
	api.Do("POST /test/shelves/s/books", "{}").Want(404, "code=5")
	api.Do("POST /test/shelves", `{"identifier":"s"}`).Want(201)
	const want = `{"cover":{"color":"red"},"id":1,"locks":[{}],"title":"T"}`
	api.Do("POST /test/shelves/s/books", `{"id":0,"locks":[{"code":7}]}`).Want(200)
	if got := api.Do("PATCH /test/shelves/s/books/1", `{"title":"T"}`).Body; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	api.Do("DELETE /test/shelves/s", "").Want(204)
	api.Do("GET /test/shelves/s/books/1", "").Want(404)
}

func TestGraphQL(t *testing.T) {
	api := apitest.New(t)
	post := func(query string) apitest.Reply {
		body, _ := json.Marshal(kit.Doc{"query": query, "variables": kit.Doc{"v": "given"}})
		return api.Do("POST /test/graphql", string(body))
	}
	post("query Q($v: In = {a: 1}) { # note {\n it: echo(a: $v, b: {c: \"x \\\" #)\", d: [1]}, e: ENUM, n: -1.5) { id } }").
		Want(200, "data.it.a=given", `data.it.b.c=x " #)`, "data.it.e=ENUM", "data.it.n=-1.5")
	require.JSONEq(t, `{"data":{"pets":{"all":[{"n":"a","lives":9},{"n":"b"}],"echo":{"a":"given"}}}}`,
		post(`{ pets { all { n: name ... on Cat { lives } } echo(a: $v, b: 1) { a } } }`).Want(200).Body)
	for _, query := range []string{
		`{ echo(a: "un"quoted") }`, "", "{}", "{ echo(a: " + strings.Repeat("[", 1<<20), "{ pets { ...F } } fragment F on Pets { count }",
	} {
		require.Contains(t, post(query).Want(200).Body, "Invalid syntax")
	}
	post("{ other }").Want(501)
	if got := api.UnknownRoutes(); len(got) != 1 || got[0] != "POST /test/graphql (other)" {
		t.Errorf("unknown routes: %q", got)
	}
}

func TestParseYAML(t *testing.T) {
	doc, err := kit.ParseYAML("a:\r\n  1: 2026-01-02\r\n")
	if err != nil || kit.Text(doc, "a.1") != "2026-01-02" {
		t.Errorf("got %v, %v", doc, err)
	}
	for _, text := range []string{"a: [unclosed", "- list"} {
		if _, err := kit.ParseYAML(text); err == nil {
			t.Errorf("accepted %q", text)
		}
	}
}
