package iacm

import (
	"context"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
)

var _ = Register(Resource{
	Name:   "harness_platform_infra_provider_version_publish",
	Doc:    "Publishes a provider's version once its files are uploaded. That cannot be undone: a delete only forgets it.",
	Family: iacm,
	Fields: func() Fields {
		return Fields{providerID(), version().Local(), Bool("published", "True while the version exists.").Output()}
	},
	API:       publications{},
	ID:        versionID,
	Import:    versionID,
	Immutable: true,
	Address:   Address{Parents: underVersion},
})

type publications struct{ REST }

func (publications) Create(ctx context.Context, call *Call) (Doc, error) {
	_, err := call.Repeatable().Send(ctx, "POST "+versionPath+"/publish", nil)
	return Doc{"published": true}, err
}

// Read can only see that the version exists: no reply says whether it is published.
func (publications) Read(ctx context.Context, call *Call) (Doc, error) {
	_, err := call.Fetch(ctx, "GET "+versionPath, nil)
	return Doc{"published": true}, err
}
