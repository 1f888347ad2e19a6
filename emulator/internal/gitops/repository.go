package gitops

import "github.com/pulumi/pulumi-harness/emulator/internal/kit"

var gitSecrets = []string{
	"password", "sshPrivateKey", "tlsClientCertData", "tlsClientCertKey", "githubAppPrivateKey", "githubAppID", "githubAppInstallationID",
}

var repositories = &managed{
	kind: "gitops_repository", path: agentPath + "/repositories",
	required: []string{"repo.repo"},
	newID:    identifierInQuery,
	prepare: func(_ *kit.Call, r, old, _ *kit.Record) error {
		if old != nil && kit.Text(old.Data, "repo.repo") != kit.Text(r.Data, "repo.repo") {
			return kit.Invalid("the URL of repository [%s] cannot be changed", r.ID)
		}
		fill(r.Data, "repo.type", "git")
		return nil
	},
	reply: func(c *kit.Call, r *kit.Record) kit.Doc {
		repository := mask(kit.Child(r.Data, "repo"), gitSecrets...)
		repository["connectionState"] = kit.Doc{"status": "Successful"}
		return addressed(c, r, kit.Doc{"identifier": r.ID, "repository": repository})
	},
	release: refuseInUse,
}

func init() { repositories.serve() }
