package firstgen

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/pulumi/pulumi-harness/upstream/internal/client"
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/pattern"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// configAsCode is the family of the API that shows an account as a tree of YAML files.
var configAsCode = &client.Family{
	AccountParams: graphQL.AccountParams, Envelope: "resource", FirstGen: true, Recognises: client.IsRestReply, Failed: hasResponseMessages,
}

func hasResponseMessages(reply Doc) bool { return !tree.IsZero(reply["responseMessages"]) }

// sendAsCode sends a config-as-code request, whose successful reply may still report a failure.
func sendAsCode(ctx context.Context, call *Call, method, route string, body any) (Doc, error) {
	reply, err := call.In(configAsCode).Repeatable().Send(ctx, method+" /api/setup-as-code/yaml/"+route, body)
	message := cmp.Or(tree.Text(reply, "errorMessage"), tree.Text(reply, "errorMssg"))
	if status := tree.Text(reply, "status"); message != "" || status != "" && status != "SUCCESS" {
		return nil, &client.Error{Status: http.StatusOK, Code: status, Message: message}
	}
	return reply, err
}

// entry is a file or a folder of the tree.
type entry struct{ id, path, restName, appID string }

// directory is the tree, flattened.
type directory []entry

// readDirectory returns the account's tree, with the files of one application, if any.
func readDirectory(ctx context.Context, call *Call, appID string) (directory, error) {
	root, err := sendAsCode(ctx, call.With("app_id", appID), "GET", "directory?appId={app_id}", nil)
	if err != nil {
		return nil, err
	}
	if len(tree.Objects(root, "children")) == 0 {
		return nil, errors.New("the reply is not the account's tree of files")
	}
	return flatten(nil, root, appID), nil
}

func flatten(entries directory, node Doc, appID string) directory {
	entries = append(entries, entry{
		id: tree.Text(node, "uuid"), path: tree.Text(node, "directoryPath.path"),
		restName: tree.Text(node, "restName"), appID: cmp.Or(appID, tree.Text(node, "appId")),
	})
	for _, child := range tree.Objects(node, "children") {
		entries = flatten(entries, child, appID)
	}
	return entries
}

func (d directory) at(path string) (entry, error) {
	if i := slices.IndexFunc(d, func(e entry) bool { return e.path == path }); i >= 0 {
		return d[i], nil
	}
	return entry{}, ErrNotFound
}

// withID finds an object's own file, whose path fits the template: other files may carry the same ID.
func (d directory) withID(id, template string) (entry, error) {
	if i := slices.IndexFunc(d, func(e entry) bool { return e.id == id && e.name(template) != "" }); i >= 0 {
		return d[i], nil
	}
	return entry{}, ErrNotFound
}

// name returns what stands for {name} in a template that the entry's path fits.
func (e entry) name(template string) string {
	names, _ := pattern.Match(template, e.path)
	return names["name"]
}

func (e entry) content(ctx context.Context, call *Call) (string, error) {
	call = call.With("kind", e.restName).With("uuid", e.id).With("app_id", e.appID)
	file, err := sendAsCode(ctx, call, "GET", "{kind}/{uuid}?appId={app_id}", nil)
	return tree.Text(file, "yaml"), err
}

func findFile(ctx context.Context, call *Call, appID, path string) (entry, error) {
	entries, err := readDirectory(ctx, call, appID)
	if err != nil {
		return entry{}, err
	}
	return entries.at(path)
}

func writeFile(ctx context.Context, call *Call, path, content string) (Doc, error) {
	form := client.Form(client.Part{Name: "yamlContent", Content: content})
	return sendAsCode(ctx, call.With("path", path), "POST", "upsert-entity?yamlFilePath={path}", form)
}

// createFile writes a file that must not be there yet. Once that is known, the write may be repeated.
func createFile(ctx context.Context, call *Call, appID, path, content string) (entry, error) {
	unlock, err := call.Lock(ctx, "firstgen file "+path)
	if err != nil {
		return entry{}, err
	}
	defer unlock()
	if existing, err := findFile(ctx, call, appID, path); err == nil {
		call.ID = existing.id
		return entry{}, &client.Error{Message: path + " already exists"}
	} else if !errors.Is(err, ErrNotFound) {
		return entry{}, MessageOnly(err)
	}
	return trackFile(ctx, call, appID, path, content)
}

// trackFile writes a file and takes it as the call's object, whose ID only the tree is sure to give.
func trackFile(ctx context.Context, call *Call, appID, path, content string) (entry, error) {
	reply, err := writeFile(ctx, call, path, content)
	if err != nil {
		return entry{}, err
	}
	for retrier := call.Client.NewRetrier(); ; {
		written, err := findFile(ctx, call, appID, path)
		if errors.Is(err, ErrNotFound) {
			if err = retrier.After(ctx, err); err == nil {
				continue
			}
		}
		call.Created(cmp.Or(written.id, tree.Text(reply, "entityId")))
		if err != nil {
			return entry{}, fmt.Errorf("%s was written, but looking for it failed: %w", path, err)
		}
		return written, nil
	}
}
