package firstgen

import (
	"context"
	"fmt"
	"maps"
	"slices"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/harness"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

var applications = applicationAPI{objects{
	noun: "Application", variable: "app", idKey: "applicationId", all: "applications", perPage: 100,
	byID: "application(applicationId: $applicationId)", byName: "applicationByName(name: $name)",
	selection: "id name description createdAt tags { name value } isManualTriggerAuthorized areWebHookSecretsMandated disableTriggers " +
		gitSyncSelection,
}}

const gitSyncSelection = "gitSyncConfig { branch repositoryName syncEnabled gitConnector { id } }"

var _ = register(Resource{
	Name: "harness_application",
	Doc:  "An application: a group of services, environments and workflows. Deleting it deletes all that it holds.",
	Fields: func() Fields {
		return Fields{
			serverID(),
			harness.Name(),
			harness.Description().Always(),
			Bool("is_manual_trigger_authorized", "Whether calling one of its webhook triggers by hand takes an API key.").Always(),
			harness.Tags().ReadFrom("tagValues"),
			gitSyncEnabled().Output(),
			String("git_sync_connector_id", "ID of the Git connector through which it is synchronized.").
				Output().Wire("gitSyncConfig.gitConnector.id"),
		}
	},
	API:            applications,
	Import:         "{id}",
	Unique:         []string{"name"},
	Reread:         true,
	SetAfterCreate: []string{"tags"},
	Lookup: &Lookup{
		Doc:      "Looks up an application by its ID or its name.",
		Optional: []string{"id", "name", "description", "is_manual_trigger_authorized", "git_sync_connector_id"},
		Omit:     []string{"tags"},
		Extra:    func() Fields { return Fields{gitSyncEnabled().Default(false)} },
		Find:     applications.lookUp,
	},
})

func gitSyncEnabled() *Field {
	return Bool("git_sync_enabled", "Whether it is synchronized with Git.").Wire("gitSyncConfig.syncEnabled")
}

// applicationAPI sets tags with mutations of their own.
type applicationAPI struct{ objects }

func (a applicationAPI) Create(ctx context.Context, call *Call) (Doc, error) {
	doc, err := a.objects.Create(ctx, call.Without("tags"))
	if err != nil || tree.Text(doc, "id") == "" {
		return doc, err
	}
	return a.Resume(ctx, call, doc)
}

func (applicationAPI) Resume(ctx context.Context, call *Call, doc Doc) (Doc, error) {
	call.Created(tree.Text(doc, "id"))
	return doc, setTags(ctx, call, nil)
}

func (a applicationAPI) Read(ctx context.Context, call *Call) (Doc, error) {
	doc, err := readApplication(ctx, call, call.ID, a.selection)
	if err != nil {
		return nil, err
	}
	doc["tagValues"] = tagValues(doc)
	return doc, nil
}

func (a applicationAPI) Update(ctx context.Context, call *Call) (Doc, error) {
	// No attribute sets these, and Harness turns them off if they are left out.
	for _, name := range []string{"areWebHookSecretsMandated", "disableTriggers"} {
		if tree.Flag(call.Present, name) {
			call.Body[name] = true
		}
	}
	doc, err := a.updateWithout(ctx, call, "tags")
	if err != nil {
		return nil, err
	}
	return doc, setTags(ctx, call, tagValues(doc))
}

func (a applicationAPI) List(ctx context.Context, call *Call) ([]Doc, error) {
	docs, err := a.objects.List(ctx, call)
	for _, doc := range docs {
		doc["tagValues"] = tagValues(doc)
	}
	return docs, err
}

func tagValues(application Doc) Doc {
	values := Doc{}
	for _, tag := range tree.Objects(application, "tags") {
		values[tree.Text(tag, "name")] = tree.Text(tag, "value")
	}
	return values
}

// setTags changes only the tags that differ. Those added elsewhere stay until the program's own change.
func setTags(ctx context.Context, call *Call, present Doc) error {
	wanted := tree.Object(call.Body["tags"])
	tag := func(name string) Doc { return Doc{"entityId": call.ID, "entityType": "APPLICATION", "name": name} }
	for _, name := range slices.Sorted(maps.Keys(present)) {
		if wanted[name] == present[name] || wanted[name] == nil && !call.Changed("tags") {
			continue
		}
		if err := command(ctx, call, "detachTag", tag(name)); err != nil {
			return fmt.Errorf("removing the tag %q: %w", name, err)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		if wanted[name] == present[name] {
			continue
		}
		input := tag(name)
		input["value"] = wanted[name]
		if err := command(ctx, call, "attachTag", input); err != nil {
			return fmt.Errorf("adding the tag %q: %w", name, err)
		}
	}
	return nil
}

// readApplication tells absence from a lack of permission, for which Harness has the same words, by looking in the tree.
func readApplication(ctx context.Context, call *Call, id, selection string) (Doc, error) {
	doc, err := applications.byID.find(ctx, call, id, selection)
	if !failedWith(err, "User not authorized") {
		return doc, err
	}
	entries, treeErr := readDirectory(ctx, call, id)
	if treeErr != nil {
		return nil, fmt.Errorf("%w; whether application %q still exists could not be told: %w", err, id, MessageOnly(treeErr))
	}
	if _, missing := entries.withID(id, applicationPath); missing == nil {
		return nil, fmt.Errorf("%w. Application %q exists: give the key's user groups access to it", err, id)
	}
	_, _ = call.Once(ctx, "firstgen application gone "+id, func() (string, error) {
		call.Client.Warn(ctx, fmt.Sprintf("application %q counts as deleted. One that is wholly hidden from the key looks the same.", id))
		return "", nil
	})
	return nil, fmt.Errorf("application %q: %w", id, ErrNotFound)
}

func applicationName(ctx context.Context, call *Call, id string) (string, error) {
	doc, err := readApplication(ctx, call, id, "name")
	return tree.Text(doc, "name"), err
}
