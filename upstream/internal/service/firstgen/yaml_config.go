package firstgen

import (
	"context"
	"errors"
	"fmt"
	"path"
	"reflect"
	"regexp"
	"strings"

	"gopkg.in/yaml.v3"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/pattern"
	"github.com/pulumi/pulumi-harness/upstream/internal/yamldoc"
)

var _ = register(Resource{
	Name: "harness_yaml_config",
	Doc: "Any one file of the account's configuration as code, such as a pipeline, except an application's own. A file that " +
		"exists must be imported, but for tags, defaults, and a service's manifests, commands and specifications.",
	Fields: func() Fields {
		return Fields{
			serverID(),
			String("path", `Its path in the tree, which begins with "Setup/".`).Required().Replace().Local(),
			String("app_id", "ID of the application in whose folder it lies, if any.").Replace().Local().NotImported(),
			// A manifest may be a template, which is no YAML yet.
			String("content", "Its text. Harness writes some kinds of file anew, with their defaults.").Required().Same(yamldoc.Same),
			String("name", "Name of the object that it describes, which comes from `path`.").Output().From("path"),
		}
	},
	API:    rawFiles{},
	Import: "{path...}[:{app_id}]",
	Unique: []string{"path"},
	Lookup: &Lookup{
		Doc:      "Reads one file of the account's configuration as code.",
		Required: []string{"path"}, Optional: []string{"app_id"}, Find: rawFiles{}.Read,
	},
	Address: Address{Key: "path", Parents: Parents{"application": "app_id"}},
})

// rawFiles is the API of a file that the user writes. It is addressed by its path.
type rawFiles struct{ Unlisted }

// providedFile matches the files that Harness makes with their account, application or service, and that are there to be filled in.
var providedFile = regexp.MustCompile(`/(Tags|Defaults)\.yaml$|/Services/[^/]+/(Manifests|Commands|Deployment Specifications)/`)

func (r rawFiles) Create(ctx context.Context, call *Call) (Doc, error) {
	appID, err := r.checkedApplication(ctx, call)
	if err != nil {
		return nil, MessageOnly(err)
	}
	create := createFile
	if providedFile.MatchString(call.Text("path")) {
		create = trackFile
	}
	file, err := create(ctx, call, appID, call.Text("path"), call.Text("content"))
	if err != nil {
		return nil, err
	}
	return r.describe(ctx, call, file)
}

func (r rawFiles) Read(ctx context.Context, call *Call) (Doc, error) {
	appID, err := r.application(ctx, call)
	if err != nil {
		return nil, err
	}
	file, err := findFile(ctx, call, appID, call.Text("path"))
	if err != nil {
		return nil, err
	}
	call.ID = file.id
	return r.describe(ctx, call, file)
}

func (r rawFiles) Update(ctx context.Context, call *Call) (Doc, error) {
	_, err := r.checkedApplication(ctx, call)
	if err == nil {
		_, err = writeFile(ctx, call, call.Text("path"), call.Text("content"))
	}
	return nil, err
}

func (rawFiles) Delete(ctx context.Context, call *Call) error {
	files := []any{Doc{"filePath": call.Text("path"), "fileContent": call.Text("content")}}
	_, err := sendAsCode(ctx, call, "DELETE", "delete-entities-v2", files)
	return err
}

func (r rawFiles) Search(ctx context.Context, call *Call) ([]Doc, error) {
	look := *call // Read would make what it finds the call's object
	return listOfOne(r.Read(ctx, &look))
}

// applicationIn returns the name of the application in whose folder a path lies, or "".
func applicationIn(filePath string) string {
	names, _ := pattern.Match(applicationsFolder+"{app}/{rest...}", filePath)
	return names["app"]
}

// application returns the ID of the application whose files the tree must show.
func (rawFiles) application(ctx context.Context, call *Call) (string, error) {
	name := applicationIn(call.Text("path"))
	if id := call.Text("app_id"); id != "" || name == "" {
		return id, nil
	}
	entries, err := readDirectory(ctx, call, "")
	if errors.Is(err, ErrNotFound) {
		return "", nil
	}
	folder, _ := entries.at(applicationsFolder + name)
	return folder.appID, err
}

// checkedApplication also refuses a path that lies outside the application that was named.
func (r rawFiles) checkedApplication(ctx context.Context, call *Call) (string, error) {
	if id := call.Text("app_id"); id != "" {
		name, err := applicationName(ctx, call, id)
		if err == nil && name != applicationIn(call.Text("path")) {
			err = fmt.Errorf("`path` must begin with %q, the folder of the application that `app_id` names", applicationsFolder+name+"/")
		}
		return id, err
	}
	return r.application(ctx, call)
}

func (rawFiles) describe(ctx context.Context, call *Call, file entry) (Doc, error) {
	content, err := file.content(ctx, call)
	if err != nil {
		return nil, err
	}
	if differsOnlyInZeros(content, call.Text("content")) {
		content = call.Text("content")
	}
	name := path.Base(strings.TrimSuffix(strings.TrimSuffix(file.path, path.Ext(file.path)), "/Index"))
	return Doc{"id": file.id, "name": name, "content": content}, nil
}

// differsOnlyInZeros compares files that Harness writes anew, stating each false and leaving out what is empty. A manifest is none.
func differsOnlyInZeros(a, b string) bool {
	var left, right Doc
	if yaml.Unmarshal([]byte(a), &left) != nil || yaml.Unmarshal([]byte(b), &right) != nil || left["harnessApiVersion"] == nil {
		return false
	}
	dropZeros(left)
	dropZeros(right)
	return reflect.DeepEqual(left, right)
}
