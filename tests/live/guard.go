package main

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
)

// guard lets a write out only if it can tell that it stays inside one organization.
type guard struct {
	org   string
	owned map[string]bool // IDs of objects in the organization, for the routes that take nothing else
}

var (
	peopleRoute = regexp.MustCompile(`/ng/api/(user|invites)(/|$)`)
	routeByID   = regexp.MustCompile(`/fme/internal/|/har/api/v3/lifecycle/rules`)
	orgInPath   = regexp.MustCompile(`/(?:orgs?|organizations|har/api/v1/registry/[^/]+)/([^/]*)`)
	// Deeper in a document, an organization is something that the object mentions, and not where it is.
	orgInBody = regexp.MustCompile(`^(\.\w+|\.variables\.identifiers)?\.(org|organization)Identifier$|^\.organization\.identifier$`)
)

func (g guard) allows(e exchange) bool {
	if e.method == http.MethodGet {
		return true
	}
	if named := organizationsOf(e); len(named) > 0 {
		return !peopleRoute.MatchString(e.path) && !slices.ContainsFunc(named, func(org any) bool { return org != g.org })
	}
	addressed := slices.Concat(e.request[".workspace.id"], anys(strings.Split(e.path, "/")))
	return routeByID.MatchString(e.path) && slices.ContainsFunc(addressed, func(id any) bool { text, _ := id.(string); return g.owned[text] })
}

// organizationsOf returns every organization that a request gives as its scope.
func organizationsOf(e exchange) (named []any) {
	for _, match := range orgInPath.FindAllStringSubmatch(e.path, -1) {
		named = append(named, match[1])
	}
	for _, name := range []string{"orgIdentifier", "organizationIdentifier", "org_identifier"} {
		named = append(named, anys(e.query[name])...)
	}
	for _, space := range e.query["space_ref"] {
		named = append(named, strings.Split(space+"/", "/")[1])
	}
	for path, values := range e.request {
		if orgInBody.MatchString(path) {
			named = append(named, values...)
		}
	}
	return named
}

// learn takes the IDs of what a create has made, and of a Feature Management workspace that says it is in the organization.
func (g guard) learn(e exchange) {
	var ids []any
	switch orgs := e.reply[".objects[].organizationIdentifier"]; {
	case e.status/100 != 2 || !routeByID.MatchString(e.path):
	case e.method == http.MethodPost:
		ids = slices.Concat(e.reply[".id"], e.reply[".key"], e.reply[".data.id"], e.reply[".apiTokens[].id"])
	case strings.HasSuffix(e.path, "/workspaces") && len(e.reply[".objects[].id"]) == 1 && slices.Equal(orgs, []any{g.org}):
		ids = e.reply[".objects[].id"]
	}
	// A shorter ID may be a name, which an object elsewhere can share.
	const drawnAtRandom = 20
	for _, id := range ids {
		if text, _ := id.(string); len(text) >= drawnAtRandom {
			g.owned[text] = true
		}
	}
}

func anys(texts []string) (values []any) {
	for _, text := range texts {
		values = append(values, text)
	}
	return values
}
