package firstgen

import (
	"errors"
	"maps"
	"path"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

const routes = " /api/setup-as-code/yaml/"

var configAsCode = kit.Family{
	FirstGenKey: true, NeedsAccount: true, Wrap: kit.RestReply, Failure: kit.RestError,
	Missing: kit.NG.Invalid, Invalid: kit.NG.Invalid,
}

func init() {
	configAsCode.Handle("GET"+routes+"directory", directory)
	configAsCode.Handle("GET"+routes+"applications/{id}", applicationFile)
	for _, kind := range fileKinds {
		configAsCode.Handle("GET"+routes+kind.restName+"/{id}", func(c *kit.Call) (any, error) {
			r := c.Store.Get(c.Scope.Key(kind.kind, c.Param("id")))
			if r == nil || kit.Text(r.Data, "appId") != c.Param("appId") {
				return nil, c.Family.NotFound("File", c.Param("id"))
			}
			content, err := contentOf(r)
			return kit.Doc{"yaml": content}, err
		})
	}
	configAsCode.Handle("POST"+routes+"upsert-entity", func(c *kit.Call) (any, error) {
		parts, err := c.Multipart()
		if err != nil {
			return nil, err
		}
		id, err := upsertFile(c, c.Param("yamlFilePath"), string(parts["yamlContent"].Content))
		return writeResult(err, kit.Doc{"yamlFilePath": c.Param("yamlFilePath"), "entityId": id}), nil
	})
	configAsCode.Handle("DELETE"+routes+"delete-entities", func(c *kit.Call) (any, error) {
		return deleteFiles(c, c.Query["filePaths"]), nil
	})
	configAsCode.Handle("DELETE"+routes+"delete-entities-v2", func(c *kit.Call) (any, error) {
		var files []struct{ FilePath string }
		if err := kit.DecodeJSON(c.Body, &files); err != nil {
			return nil, kit.Invalid("Unable to process JSON: expected a list of files")
		}
		var paths []string
		for _, file := range files {
			paths = append(paths, file.FilePath)
		}
		return deleteFiles(c, paths), nil
	})
}

// writeResult reports a write, which fails inside a successful reply.
func writeResult(err error, reply kit.Doc) kit.Doc {
	if reply["status"] = "SUCCESS"; err != nil {
		reply["status"], reply["errorMssg"] = "FAILED", err.Error()
	}
	return reply
}

func deleteFiles(c *kit.Call, paths []string) kit.Doc {
	var err error
	for _, fullPath := range paths {
		err = errors.Join(err, deleteFile(c, fullPath))
	}
	return writeResult(err, kit.Doc{})
}

func applicationFile(c *kit.Call) (any, error) {
	r, err := applications.get(c, c.Param("id"))
	if err != nil {
		return nil, err
	}
	content, err := yaml.Marshal(kit.Doc{"harnessApiVersion": "1.0", "type": "APPLICATION", "description": kit.Text(r.Data, "description")})
	return kit.Doc{"yaml": string(content)}, err
}

// directory returns the account's tree. Of the applications' folders, only the one asked for is filled.
func directory(c *kit.Call) (any, error) {
	nodes := nodes{}
	nodes.add(applicationsFolder)
	folders := map[string]string{"": root}
	for _, r := range c.Store.List(applications.kind, c.Scope) {
		folder := applicationsFolder + kit.Text(r.Data, "name") + "/"
		nodes.add(folder)["appId"] = r.ID
		if r.ID == c.Param("appId") {
			folders[r.ID] = folder
			maps.Copy(nodes.add(folder+index), kit.Doc{"uuid": r.ID, "restName": "applications", "type": "yaml"})
		}
	}
	for _, kind := range fileKinds {
		for _, r := range c.Store.List(kind.kind, c.Scope) {
			if folder := folders[kit.Text(r.Data, "appId")]; folder != "" {
				maps.Copy(nodes.add(folder+kit.Text(r.Data, "path")), kit.Doc{"uuid": r.ID, "restName": kind.restName, "type": "yaml"})
			}
		}
	}
	return nodes.add(root), nil
}

// nodes are the files and folders of a tree, by path.
type nodes map[string]kit.Doc

// add returns the node at a path, making it and the folders above it.
func (n nodes) add(fullPath string) kit.Doc {
	fullPath = strings.TrimSuffix(fullPath, "/")
	if n[fullPath] == nil {
		folder, name := path.Split(fullPath)
		n[fullPath] = kit.Doc{"name": name, "type": "folder", "restName": "folders", "directoryPath": kit.Doc{"path": fullPath}}
		if folder != "" {
			parent := n.add(folder)
			parent["children"] = append(kit.Items(parent, "children"), n[fullPath])
		}
	}
	return n[fullPath]
}
