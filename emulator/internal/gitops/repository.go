package gitops

import "github.com/pulumi/pulumi-harness/emulator/internal/kit"

var gitSecrets = []string{
	"password", "sshPrivateKey", "tlsClientCertData", "tlsClientCertKey", "githubAppPrivateKey", "githubAppInstallationID",
}

var repositories = &agentObjects{
	kind: "gitops_repository", path: agentPath + "/repositories",
	required: []string{"repo.repo"},
	newID:    identifierInQuery,
	prepare: func(_ *kit.Call, r, old, _ *kit.Record) error {
		if old != nil && kit.Text(old.Data, "repo.repo") != kit.Text(r.Data, "repo.repo") {
			return kit.Invalid("the URL of repository [%s] cannot be changed", r.ID)
		}
		kit.SetDefault(r.Data, "repo.type", "git")
		return nil
	},
	reply: func(c *kit.Call, r *kit.Record) kit.Doc {
		repository := mask(mask(kit.Child(r.Data, "repo"), gitSecrets...), "githubAppID")
		repository["connectionState"] = kit.Doc{"status": "Successful"}
		return withScopeAndTimes(c, r, kit.Doc{"identifier": r.ID, "repository": repository})
	},
	checkDelete: refuseInUse,
}

var credentialTemplates = &agentObjects{
	kind: "gitops_repo_cred", path: agentPath + "/repocreds",
	required: []string{"creds.url"},
	newID:    identifierInQuery,
	prepare:  func(_ *kit.Call, _, _, _ *kit.Record) error { return nil },
	reply: func(c *kit.Call, r *kit.Record) kit.Doc {
		reply := kit.Doc{"identifier": r.ID, "repoCreds": mask(kit.Child(r.Data, "creds"), gitSecrets...)}
		return kubernetesTimes.Add(withScopeAndTimes(c, r, reply), r)
	},
}

func init() {
	repositories.serve()
	credentialTemplates.serve()
}
