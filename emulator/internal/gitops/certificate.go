package gitops

import (
	"path"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

var certificates = &agentObjects{kind: "gitops_repo_cert"}

func init() {
	kit.GRPC.Handle("POST "+agentPath+"/certificates", addCertificates)
	kit.GRPC.Handle("GET "+agentPath+"/certificates", matchingCertificates(func(*kit.Call, *kit.Record) {}))
	kit.GRPC.Handle("DELETE "+agentPath+"/certificates", matchingCertificates(func(c *kit.Call, r *kit.Record) { c.Store.Delete(r.Key) }))
}

// addCertificates accepts one that is there if its data is the same, or upsert is set.
func addCertificates(c *kit.Call) (any, error) {
	agent, body, err := agentAndBody(c)
	if err != nil {
		return nil, err
	}
	var records []*kit.Record
	for _, data := range kit.Children(body, "certificates.items") {
		if err := kit.Require(data, "serverName", "certType", "certData"); err != nil {
			return nil, err
		}
		id := kit.Text(data, "serverName") + " " + kit.Text(data, "certType")
		if data["certType"] == "ssh" {
			id += " " + kit.Text(data, "certSubType")
		} else if data["certType"] != "https" {
			return nil, kit.Invalid("unknown certificate type %q", data["certType"])
		}
		r := &kit.Record{Key: certificates.key(c, agent, id), Data: withoutZeros(data), Owner: &agent.Key}
		if old := c.Store.Get(r.Key); old != nil && old.Data["certData"] != data["certData"] && body["upsert"] != true {
			return nil, kit.Duplicate("the certificate [%s] already exists, and upsert was not set", id)
		}
		records = append(records, r)
	}
	for _, r := range records {
		c.Store.Put(r)
	}
	return certificateList(records), nil
}

// matchingCertificates acts on those that the query selects. With no pattern, that is all.
func matchingCertificates(act func(*kit.Call, *kit.Record)) kit.Handler {
	return func(c *kit.Call) (any, error) {
		agent, err := agentOf(c)
		if err != nil {
			return nil, err
		}
		records := c.Store.Select(certificates.kind, func(r *kit.Record) bool {
			pattern := c.Query.Get("query.hostNamePattern")
			matched, _ := path.Match(pattern, kit.Text(r.Data, "serverName"))
			return r.Key == certificates.key(c, agent, r.ID) && (matched || pattern == "") &&
				kit.Among(c.Query["query.certType"], kit.Text(r.Data, "certType")) &&
				kit.Among(c.Query["query.certSubType"], kit.Text(r.Data, "certSubType"))
		})
		for _, r := range records {
			act(c, r)
		}
		return certificateList(records), nil
	}
}

func certificateList(records []*kit.Record) kit.Doc {
	items := []any{}
	for _, r := range records {
		item := kit.Clone(r.Data)
		delete(item, "certData")
		items = append(items, item)
	}
	return withoutZeros(kit.Doc{"metadata": kit.Doc{}, "items": items})
}
