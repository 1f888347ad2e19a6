package iacm

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"mime"
	"net/http"
	"regexp"
	"time"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

const (
	providersPath = "/iacm/api/providers"
	versionPath   = providersPath + "/{provider}/version/{version}"
	versionKind   = "infra_provider_version"
	fileKind      = "infra_provider_file"
)

var providers = &kit.Collection{
	Family: family, Kind: "infra_provider", IDField: "id", NewID: kit.Serial, AccountWide: true,
	Path:    providersPath,
	Routes:  kit.Routes{Create: "-", Update: "-"},
	Prepare: unique("type"),
	Reply: func(c *kit.Call, r *kit.Record) any {
		versions := []any{}
		for _, version := range children(c, versionKind, r.ID) {
			versions = append(versions, kit.Doc{"version": version.ID, "synced": isPublished(version), "files": fileNames(c, version)})
		}
		r.Data["versions"] = versions
		return registryReply(c, r)
	},
}

var signingKeys = &kit.Collection{
	Family: family, Kind: "infra_signing_key", IDField: "id", NewID: kit.Serial, AccountWide: true,
	Path:     providersPath + "/keys",
	Routes:   kit.Routes{Create: "-", Read: "-", Update: "-"},
	Required: []string{"key_id", "key_name", "ascii_armor", "user"},
	Prepare:  unique("key_id"),
	Reply: func(_ *kit.Call, r *kit.Record) any {
		key := pick(r.Data, "key_id", "ascii_armor", "user")
		key["id"], key["name"] = r.ID, r.Data["key_name"]
		return kit.Timestamps{Created: "created_at", Updated: "updated_at", Format: kit.InLayout(time.RFC3339)}.Add(key, r)
	},
}

var versions = &kit.Collection{
	Family: family, Kind: versionKind, IDField: "version", IDParam: "version", AccountWide: true,
	Parent: providers, ParentParam: "provider",
	Routes:   kit.Routes{Read: "GET " + versionPath},
	Required: []string{"gpg_key_id", "protocol"},
	Prepare: func(_ *kit.Call, r, old *kit.Record) error {
		if old != nil {
			maps.Copy(r.Data, pick(old.Data, "published"))
		}
		return nil
	},
	Reply: func(_ *kit.Call, r *kit.Record) any {
		return kit.Doc{"id": filesParent(r), "gpg_key_id": r.Data["gpg_key_id"], "protocols": r.Data["protocol"]}
	},
}

func init() {
	providers.Serve()
	family.Handle("POST "+providersPath+"/{type}", createProvider)
	family.Handle("GET /provider/account/{account}/{type}/versions", offerVersions)

	signingKeys.Serve()
	family.Handle("POST "+signingKeys.Path, kit.ReplyWith(http.StatusCreated, kit.NoBody, signingKeys.Create))
	family.Handle("PUT "+signingKeys.Path+"/{id}", kit.NoContent(signingKeys.Update))

	versions.Serve()
	family.Handle("POST "+providersPath+"/{provider}/version", kit.ReplyWith(http.StatusCreated, kit.NoBody, versions.Create))
	family.Handle("PUT "+versionPath, kit.NoContent(versions.Update))
	family.Handle("POST "+versionPath+"/publish", editHandler(versions, func(_ *kit.Call, version, _ kit.Doc) error {
		version["published"] = true
		return nil
	}))
	family.Handle("DELETE "+versionPath, kit.NoContent(unlessPublished(func(c *kit.Call, version *kit.Record) error {
		c.Store.Delete(version.Key)
		return nil
	})))
	family.Handle("POST "+versionPath+"/files", kit.ReplyWith(http.StatusCreated, kit.Doc{"synced": false}, unlessPublished(upload)))
	family.Handle("DELETE "+versionPath+"/file/{name}", kit.NoContent(unlessPublished(func(c *kit.Call, version *kit.Record) error {
		if !c.Store.Delete(fileKey(version, c.Param("name"))) {
			return family.NotFound("file", c.Param("name"))
		}
		return nil
	})))
}

func createProvider(c *kit.Call) (any, error) {
	doc, err := c.JSON()
	if err != nil {
		return nil, err
	}
	doc["type"] = c.Param("type")
	r, err := providers.Insert(c, doc)
	if err != nil {
		return nil, err
	}
	c.Status = http.StatusCreated
	return kit.Doc{"id": r.ID}, nil
}

// unlessPublished is the handler of a change that a published version refuses.
func unlessPublished(change func(c *kit.Call, version *kit.Record) error) kit.Handler {
	return kit.WithRecord(versions.Find, func(c *kit.Call, version *kit.Record) (any, error) {
		if isPublished(version) {
			return nil, kit.Invalid("version [%s] is published", version.ID)
		}
		return nil, change(c, version)
	})
}

// upload keeps only a file's size and hash, since archives are large.
func upload(c *kit.Call, version *kit.Record) error {
	_, disposition, _ := mime.ParseMediaType(c.Request.Header.Get("Content-Disposition"))
	key := fileKey(version, disposition["filename"])
	if key.ID == "" {
		return kit.Invalid("Content-Disposition must name the file")
	}
	if c.Store.Has(key) {
		return kit.Duplicate("file [%s] already exists", key.ID)
	}
	data := kit.Doc{"size": len(c.Body), "sha256": fmt.Sprintf("%x", sha256.Sum256(c.Body))}
	c.Store.Put(&kit.Record{Key: key, Owner: &version.Key, Data: data})
	return nil
}

var archiveName = regexp.MustCompile(`_([a-z0-9]+)_([a-z0-9]+)\.zip$`)

// offerVersions speaks the provider registry protocol, whose platforms come from the archives' names.
func offerVersions(c *kit.Call) (any, error) {
	for _, provider := range c.Store.List(providers.Kind, c.Scope) {
		if provider.Data["type"] != c.Param("type") {
			continue
		}
		offered := []any{}
		for _, version := range children(c, versionKind, provider.ID) {
			platforms := []any{}
			for _, name := range fileNames(c, version) {
				if match := archiveName.FindStringSubmatch(name); match != nil {
					platforms = append(platforms, kit.Doc{"os": match[1], "arch": match[2]})
				}
			}
			if isPublished(version) {
				offered = append(offered, kit.Doc{"version": version.ID, "protocols": version.Data["protocol"], "platforms": platforms})
			}
		}
		return kit.Doc{"versions": offered}, nil
	}
	return nil, family.NotFound(providers.Kind, c.Param("type"))
}

func isPublished(version *kit.Record) bool { return version.Data["published"] == true }

func children(c *kit.Call, kind, parent string) []*kit.Record {
	return c.Store.Select(kind, func(r *kit.Record) bool { return r.Account == c.Scope.Account && r.Parent == parent })
}

func filesParent(version *kit.Record) string { return version.Parent + "/" + version.ID }

func fileKey(version *kit.Record, name string) kit.Key {
	return kit.Key{Kind: fileKind, Scope: version.Scope, Parent: filesParent(version), ID: name}
}

func fileNames(c *kit.Call, version *kit.Record) []string {
	names := []string{}
	for _, file := range children(c, fileKind, filesParent(version)) {
		names = append(names, file.ID)
	}
	return names
}
