package connector

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var _ = connector("git", "Git", "Connects Harness to any Git server, for cloning only.",
	ByIdentifier("execute_on_delegate"), func() Fields {
		return Fields{
			gitRemote(connectionType()),
			executeOnDelegate().Always(),
			gitCredentials(username(), passwordRef().Required()).Inline(),
		}
	})
