package connector

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var _ = connector("pagerduty", "PagerDuty", "Connects Harness to PagerDuty, to follow incidents.", ByIdentifier(), func() Fields {
	return Fields{apiTokenRef(), delegateSelectors()}
})
