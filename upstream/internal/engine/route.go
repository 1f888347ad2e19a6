package engine

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"github.com/pulumi/pulumi-harness/upstream/internal/client"
	"github.com/pulumi/pulumi-harness/upstream/internal/pattern"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// Request builds the request for a route such as "GET /things[/{org_id}]/{id}?{scope}&force={force_delete}".
// A placeholder is an attribute's dotted path, {id} or {account}; {name|text} has a fallback, and {name...} may
// hold slashes. Values are escaped. A query parameter that is unset is left out, and a list repeats it.
// {scope} stands for the family's organization and project parameters. The family adds the account.
// A placeholder that is no attribute, and that With has not supplied, is an error.
func (c *Call) Request(route string, body any) (client.Request, error) {
	if err := CheckRoute(route, c.hasPlaceholder); err != nil {
		return client.Request{}, fmt.Errorf("a fault in the provider, please report it: %w", err)
	}
	method, target, _ := strings.Cut(route, " ")
	pathPattern, queryPattern, _ := strings.Cut(target, "?")
	value := placeholders(c.Account(), c.ID, c.Attrs)
	var dotted error
	path, err := pattern.Expand(pathPattern, func(name string) string {
		segments := []string{value(name)}
		if strings.HasSuffix(name, "...") {
			segments = strings.Split(segments[0], "/")
		}
		for i, segment := range segments {
			if segments[i] = url.PathEscape(segment); segment == "." || segment == ".." {
				dotted = fmt.Errorf("`%s` cannot be %q, which a server would read as another path", name, segment)
			}
		}
		return strings.Join(segments, "/")
	})
	query := url.Values{}
	queryPattern = strings.ReplaceAll(queryPattern, "{scope}", c.family.Org+"={org_id}&"+c.family.Project+"={project_id}")
	for parameter := range strings.SplitSeq(queryPattern, "&") {
		key, template, _ := strings.Cut(parameter, "=")
		if items := tree.Texts(c.Attrs, strings.Trim(template, "{}")); len(items) > 0 && strings.HasPrefix(template, "{") {
			query[key] = items
		} else if text, _ := pattern.Expand(template, value); text != "" {
			query.Add(key, text)
		}
	}
	if doc, isDoc := body.(Doc); isDoc && doc == nil {
		body = nil
	}
	return client.Request{
		Family: c.family, Method: method, Path: path, Query: query, Body: body,
		Repeatable: c.repeatable, MayBeEmpty: method != http.MethodGet,
	}, errors.Join(err, dotted)
}

var routeForm = regexp.MustCompile(`^(GET|POST|PUT|PATCH|DELETE) /[^\s?]*(\?\S*)?$`)

// CheckRoute returns what is wrong with a route's form, or with a placeholder that is neither built in nor known.
func CheckRoute(route string, isKnown func(path string) bool) error {
	if !routeForm.MatchString(route) {
		return fmt.Errorf("the route %q is not a method, a space and a path", route)
	}
	for _, placeholder := range pattern.Names(route) {
		if name, _ := splitPlaceholder(placeholder); name != "id" && name != "account" && name != "scope" && !isKnown(name) {
			return fmt.Errorf("the route %q has the unknown placeholder {%s}", route, name)
		}
	}
	return nil
}

// hasPlaceholder allows the attributes of the data source in the resource's routes too, since the two share them.
func (c *Call) hasPlaceholder(path string) bool {
	name, _, _ := strings.Cut(path, ".")
	_, isHeld := c.Attrs[name]
	declared := c.resource.Declared()
	return declared.At(path) != nil || isHeld && declared.At(name) == nil || c.resource.Lookup != nil && c.resource.LookupFields().At(path) != nil
}

func splitPlaceholder(placeholder string) (name, fallback string) {
	name, fallback, _ = strings.Cut(strings.TrimSuffix(placeholder, "..."), "|")
	return name, fallback
}

// placeholders gives the text of a pattern's names. False and zero count as unset, and "name|text" gives a fallback.
func placeholders(account, id string, attributes Doc) func(string) string {
	return func(placeholder string) string {
		name, fallback := splitPlaceholder(placeholder)
		switch value := tree.At(attributes, name); {
		case name == "id":
			return id
		case name == "account":
			return account
		case tree.IsZero(value):
			return fallback
		default:
			return tree.Text(value, "")
		}
	}
}
