package firstgen

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

const (
	root               = "Setup/"
	applicationsFolder = root + "Applications/"
	index              = "Index.yaml"
)

// fileKind is a kind of object that config-as-code shows as a file.
// A record's data has its "path" under the root or under its application's folder, that application's "appId",
// and a "document" or, where the emulator does not know the kind, a "text".
type fileKind struct {
	kind, restName string
	path           *regexp.Regexp
	required       []string
}

var (
	cloudProviders = fileKind{"firstgen_cloud_provider", "settings", regexp.MustCompile(`^Cloud Providers/[^/]+\.yaml$`), []string{"type"}}
	otherFiles     = fileKind{"firstgen_file", "files", regexp.MustCompile(``), nil}
	fileKinds      = []fileKind{
		cloudProviders,
		{"firstgen_service", "services", regexp.MustCompile(`^Services/[^/]+/Index\.yaml$`), []string{"type", "artifactType"}},
		{"firstgen_environment", "environments", regexp.MustCompile(`^Environments/[^/]+/Index\.yaml$`), []string{"type"}},
		{
			"firstgen_infrastructure_definition", "infrastructuredefinitions",
			regexp.MustCompile(`^Environments/[^/]+/Infrastructure Definitions/[^/]+\.yaml$`),
			[]string{"type", "cloudProviderType", "deploymentType", "infrastructure"},
		},
		otherFiles,
	}
	// ownerFolder matches the folder of a service or an environment, at the start of a path.
	ownerFolder = regexp.MustCompile(`^(Services|Environments)/[^/]+/`)
)

// place is where a file is or would be.
type place struct {
	fileKind
	appID, path string
}

func placeOf(c *kit.Call, fullPath string) (place, error) {
	var p place
	var rooted bool
	if p.path, rooted = strings.CutPrefix(fullPath, root); !rooted || path.Clean(fullPath) != fullPath {
		return p, fmt.Errorf("%q is not a path under %s", fullPath, root)
	}
	if inside, isInApplication := strings.CutPrefix(fullPath, applicationsFolder); isInApplication {
		var name string
		name, p.path, _ = strings.Cut(inside, "/")
		application, err := applications.where(c, "name", name)
		if err != nil {
			return p, fmt.Errorf("there is no application named %s", name)
		}
		if p.appID = application.ID; p.path == index {
			return p, errors.New("the emulator writes an application only through GraphQL")
		}
	}
	return placeIn(p.appID, p.path), nil
}

func placeIn(appID, filePath string) place {
	kind := slices.IndexFunc(fileKinds, func(k fileKind) bool { return k.path.MatchString(filePath) })
	return place{fileKinds[kind], appID, filePath}
}

func (p place) find(c *kit.Call) *kit.Record {
	for _, r := range c.Store.List(p.kind, c.Scope) {
		if kit.Text(r.Data, "appId") == p.appID && kit.Text(r.Data, "path") == p.path {
			return r.Clone()
		}
	}
	return nil
}

// owner is the service, environment or application whose deletion takes the file with it.
func (p place) owner(c *kit.Call) (*kit.Key, error) {
	if folder := ownerFolder.FindString(p.path); folder != "" && p.path != folder+index {
		if holder := placeIn(p.appID, folder+index).find(c); holder != nil {
			return &holder.Key, nil
		}
		return nil, fmt.Errorf("there is no %s%s", folder, index)
	}
	if p.appID == "" {
		return nil, nil
	}
	return new(applications.key(c, p.appID)), nil
}

func upsertFile(c *kit.Call, fullPath, content string) (id string, err error) {
	p, err := placeOf(c, fullPath)
	if err != nil {
		return "", err
	}
	owner, err := p.owner(c)
	if err != nil {
		return "", err
	}
	data := kit.Doc{"appId": p.appID, "path": p.path}
	if p.required == nil {
		data["text"] = content
	} else if data["document"], err = parseFile(content); err != nil {
		return "", err
	} else if err := kit.Require(kit.Child(data, "document"), p.required...); err != nil {
		return "", err
	}
	r := p.find(c)
	if r == nil {
		r = &kit.Record{Key: c.Scope.Key(p.kind, kit.UID(c.Store, p.kind)), Owner: owner}
	}
	if err := applyHandler(kit.Child(data, "document"), kit.Child(r.Data, "document")); err != nil {
		return "", err
	}
	r.Data = data
	c.Store.Put(r)
	return r.ID, nil
}

func deleteFile(c *kit.Call, fullPath string) error {
	p, err := placeOf(c, fullPath)
	if err != nil {
		return err
	}
	if r := p.find(c); r != nil {
		c.Store.Delete(r.Key)
	}
	return nil
}
