package firstgen

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/pattern"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
	"github.com/pulumi/pulumi-harness/upstream/internal/yamldoc"
)

// The paths of the files that stand for objects.
const (
	applicationsFolder = "Setup/Applications/"
	applicationPath    = applicationsFolder + "{name}/Index.yaml"
	environmentPath    = applicationsFolder + "{app}/Environments/{name}/Index.yaml"
)

// files is the API of a thing that config-as-code holds as one YAML file, named after it.
type files struct {
	Unlisted
	path string   // a template in {name}, and in the names of its {app} and {env}
	keys []string // the top keys that the declaration decides, in the order in which they are written

	// toFile and fromFile, if set, make the changes to a document that need other requests.
	toFile, fromFile func(ctx context.Context, call *Call, doc Doc) error
}

// fileName is the name of a thing whose file is named after it. Writing under a new name makes another thing.
func fileName() *Field {
	return String("name", "Name shown in Harness. Changing it replaces the resource.").Required().Replace().
		Check(func(name any, _ Doc) error { return checkSegment(tree.Text(name, "")) })
}

func checkSegment(name string) error {
	if strings.Contains(name, "/") || name == "." || name == ".." {
		return fmt.Errorf("is %q, which Harness would read as another path: it keeps the object in a file of that name", name)
	}
	return nil
}

// fileHeader is what every file begins with.
func fileHeader(wireType string) *Field {
	return Group(serverID(), fileName(), Const("harnessApiVersion", "1.0"), OfType("type", wireType))
}

func (f files) Create(ctx context.Context, call *Call) (Doc, error) {
	path, err := f.pathOf(ctx, call)
	if err != nil {
		return nil, MessageOnly(err)
	}
	content, err := f.render(ctx, call, "")
	if err != nil {
		return nil, err
	}
	file, err := createFile(ctx, call, call.Text("app_id"), path, content)
	if err != nil {
		return nil, err
	}
	return f.parse(ctx, call, file)
}

func (f files) Read(ctx context.Context, call *Call) (Doc, error) {
	file, err := f.locate(ctx, call)
	if err != nil {
		return nil, err
	}
	return f.parse(ctx, call, file)
}

// Update writes where the object is now, and keeps what the declaration says nothing of.
func (f files) Update(ctx context.Context, call *Call) (Doc, error) {
	if first := withoutRetyped(call); first != nil {
		if _, err := f.Update(ctx, first); err != nil {
			return nil, err
		}
	}
	file, err := f.locate(ctx, call)
	if err != nil {
		return nil, err
	}
	content, err := file.content(ctx, call)
	if err == nil {
		content, err = f.render(ctx, call, content)
	}
	if err == nil {
		_, err = writeFile(ctx, call, file.path, content)
	}
	return nil, err
}

func (f files) Delete(ctx context.Context, call *Call) error {
	// The tree may lack the files of an application that the key may not read.
	if _, err := applicationName(ctx, call, call.Text("app_id")); err != nil {
		return err
	}
	file, err := f.locate(ctx, call)
	if err == nil {
		_, err = sendAsCode(ctx, call.With("path", file.path), "DELETE", "delete-entities?filePaths={path}", nil)
	}
	return err
}

// Search gives only the object of the call's name, which no other can have.
func (f files) Search(ctx context.Context, call *Call) ([]Doc, error) {
	return listOfOne(f.byName(ctx, call))
}

func (f files) byName(ctx context.Context, call *Call) (Doc, error) {
	path, err := f.pathOf(ctx, call)
	if err != nil {
		return nil, err
	}
	file, err := findFile(ctx, call, call.Text("app_id"), path)
	if err != nil {
		return nil, err
	}
	return f.parse(ctx, call, file)
}

func (f files) locate(ctx context.Context, call *Call) (entry, error) {
	entries, err := readDirectory(ctx, call, call.Text("app_id"))
	if err != nil {
		return entry{}, err
	}
	if id := call.Text("env_id"); id != "" {
		environment, err := entries.withID(id, environmentPath)
		if err != nil {
			return entry{}, err
		}
		folder := strings.TrimSuffix(environment.path, "Index.yaml")
		entries = slices.DeleteFunc(entries, func(e entry) bool { return !strings.HasPrefix(e.path, folder) })
	}
	return entries.withID(call.ID, f.path)
}

// pathOf returns the path that the call's name and parents give.
func (f files) pathOf(ctx context.Context, call *Call) (_ string, err error) {
	names := map[string]string{"name": call.Text("name")}
	if id := call.Text("app_id"); id != "" {
		names["app"], err = applicationName(ctx, call, id)
	}
	if id := call.Text("env_id"); id != "" && err == nil {
		names["env"], err = environmentName(ctx, call, call.Text("app_id"), id)
	}
	if err != nil {
		return "", err
	}
	for _, name := range names {
		if err := checkSegment(name); err != nil {
			return "", fmt.Errorf("a name in its path %w", err)
		}
	}
	return pattern.Expand(f.path, func(part string) string { return names[part] })
}

// render writes the call's document as YAML, over the file's present content.
func (f files) render(ctx context.Context, call *Call, present string) (string, error) {
	doc := tree.Clone(tree.Without(call.Body, "name"))
	if f.toFile != nil {
		if err := f.toFile(ctx, call, doc); err != nil {
			return "", MessageOnly(err)
		}
	}
	dropZeros(doc)
	var kept map[string]yaml.Node
	if err := yaml.Unmarshal([]byte(present), &kept); err != nil {
		return "", fmt.Errorf("reading its present YAML: %w", err)
	}
	order := append([]string{"harnessApiVersion", "type"}, f.keys...)
	for key, node := range kept {
		if !slices.Contains(order, key) {
			doc[key] = &node
		}
	}
	var content strings.Builder
	for _, key := range append(order, slices.Sorted(maps.Keys(doc))...) {
		if doc[key] == nil {
			continue
		}
		text, err := yaml.Marshal(Doc{key: doc[key]})
		if err != nil {
			return "", err
		}
		content.Write(text)
		delete(doc, key)
	}
	return content.String(), nil
}

// dropZeros leaves out false, zero and empty lists, which a file need not state. Empty objects stay.
func dropZeros(doc Doc) {
	for key, value := range doc {
		if object, isObject := value.(Doc); isObject {
			dropZeros(object)
		} else if tree.IsZero(value) {
			delete(doc, key)
		}
		for _, item := range tree.Objects(value, "") {
			dropZeros(item)
		}
	}
}

func (f files) parse(ctx context.Context, call *Call, file entry) (Doc, error) {
	content, err := file.content(ctx, call)
	if err != nil {
		return nil, err
	}
	documents, err := yamldoc.Parse(content)
	doc := tree.Object(asTexts(documents))
	if doc == nil {
		return nil, fmt.Errorf("reading %s: %w", file.path, cmp.Or(err, errors.New("it holds no YAML mapping")))
	}
	doc["id"], doc["name"] = file.id, file.name(f.path)
	if f.fromFile != nil {
		if err := f.fromFile(ctx, call, doc); err != nil {
			return nil, MessageOnly(err)
		}
	}
	return doc, nil
}

// asTexts turns each scalar into its spelling, so that a variable's 1.10 stays 1.10.
func asTexts(value any) any {
	switch value := value.(type) {
	case yamldoc.Scalar:
		return value.Text
	case Doc:
		for key, item := range value {
			value[key] = asTexts(item)
		}
	case []any:
		for i, item := range value {
			value[i] = asTexts(item)
		}
	}
	return value
}
