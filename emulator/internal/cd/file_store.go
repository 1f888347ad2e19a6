package cd

import (
	"encoding/base64"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

const rootFolder = "Root"

// fileStore holds files and folders. A file's bytes are stored in base 64, under "content".
var fileStore = &kit.Collection{
	Family: kit.NG, Kind: "file_store_node", Path: "/ng/api/file-store", Routes: kit.Routes{List: "-"},
	Required: []string{"name", "type", "parentIdentifier"},
	Hidden:   []string{"content"},
	Decode:   decodeNode,
}

func init() {
	fileStore.Prepare, fileStore.Reply = prepareNode, renderNode
	fileStore.Serve()
	kit.NG.Handle("GET /ng/api/file-store/files/{id}/download", func(c *kit.Call) (any, error) {
		r, err := fileStore.Find(c)
		if err != nil {
			return nil, err
		}
		if r.Data["type"] != "FILE" {
			return nil, kit.Invalid("[%s] is a folder, and cannot be downloaded", r.ID)
		}
		content, err := base64.StdEncoding.DecodeString(kit.Text(r.Data, "content"))
		c.ReplyHeader.Set("Content-Type", "application/octet-stream")
		return kit.Raw{Body: content}, err
	})
}

func decodeNode(c *kit.Call) (kit.Doc, error) {
	parts, err := c.Multipart()
	doc := kit.Doc{}
	for name, part := range parts {
		switch name {
		case "content":
			doc[name] = base64.StdEncoding.EncodeToString(part.Content)
		case "tags":
			var tags []any
			if kit.DecodeJSON(part.Content, &tags) != nil {
				return nil, kit.Invalid("tags must be a JSON list")
			}
			doc[name] = tags
		default:
			doc[name] = string(part.Content)
		}
	}
	return doc, err
}

func prepareNode(c *kit.Call, r, old *kit.Record) error {
	parent := kit.Text(r.Data, "parentIdentifier")
	for at := parent; at != rootFolder; {
		folder := c.Store.Get(r.Key.Key(r.Kind, at))
		if folder == nil || folder.Data["type"] != "FOLDER" || at == r.ID {
			return kit.Invalid("[%s] is not a folder that can hold [%s]", parent, r.ID)
		}
		at = kit.Text(folder.Data, "parentIdentifier")
	}
	if c.Store.Select(r.Kind, func(other *kit.Record) bool {
		return other.Scope == r.Scope && other.ID != r.ID &&
			other.Data["parentIdentifier"] == parent && other.Data["name"] == r.Data["name"]
	}) != nil {
		return kit.Duplicate("folder [%s] already holds something named [%s]", parent, r.Data["name"])
	}
	if old != nil && r.Data["content"] == nil && old.Data["content"] != nil {
		r.Data["content"] = old.Data["content"]
	}
	owner := r.Key.Key(r.Kind, parent)
	r.Owner = &owner
	return kit.CheckIdentifier(c, r, old)
}

func renderNode(c *kit.Call, r *kit.Record) any {
	path := ""
	for node := r; node != nil; node = c.Store.Get(r.Key.Key(r.Kind, kit.Text(node.Data, "parentIdentifier"))) {
		if path = "/" + kit.Text(node.Data, "name") + path; node.Data["parentIdentifier"] == rootFolder {
			break
		}
	}
	user := kit.Doc{"name": "Administrator", "email": "admin@example.com"}
	r.Data["accountIdentifier"], r.Data["orgIdentifier"], r.Data["projectIdentifier"] = r.Account, r.Org, r.Project
	r.Data["path"], r.Data["createdBy"], r.Data["lastModifiedBy"], r.Data["lastModifiedAt"] = path, user, user, r.UpdatedAt
	return r.Data
}
