package secret

import (
	"context"
	"encoding/json"
	"path/filepath"

	"github.com/pulumi/pulumi-harness/upstream/internal/client"
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
)

var _ = secret("SecretFile", Resource{
	Name: "harness_platform_secret_file",
	Doc:  "A secret file, such as a key or a certificate. Editing the local file uploads it again.",
	Fields: func() Fields {
		return Fields{
			secretManager(),
			String("file_path", "Path of the local file to upload.").Required().Local(),
			FileHash("file_hash", "file_path"),
			additionalMetadata(),
		}
	},
	API:    uploads{secrets},
	Lookup: lookupWithMetadata("file_hash"),
})

// uploads writes with a multipart form that holds the document and the file.
type uploads struct{ REST }

func (u uploads) Create(ctx context.Context, call *Call) (Doc, error) {
	return u.upload(ctx, call, "POST /ng/api/v2/secrets/files?{scope}")
}

func (u uploads) Update(ctx context.Context, call *Call) (Doc, error) {
	return u.upload(ctx, call, "PUT /ng/api/v2/secrets/files/{id}?{scope}")
}

func (u uploads) upload(ctx context.Context, call *Call, route string) (Doc, error) {
	spec, err := json.Marshal(Doc{u.Wrap: call.Body})
	if err != nil {
		return nil, err
	}
	parts := []client.Part{{Name: "spec", Content: string(spec)}}
	// Harness keeps the content if an update has no file.
	if !call.Ignores("file_path") || call.Changed("file_hash") {
		content, err := call.File("file_path")
		if err != nil {
			return nil, err
		}
		if content == "" && call.Operation == Updating {
			call.Client.Warn(ctx, "The file at `file_path` is empty, so Harness keeps the content that it has.")
		}
		client.AddSecret(ctx, content)
		parts = append(parts, client.Part{Name: "file", FileName: filepath.Base(call.Text("file_path")), Content: content})
	}
	reply, err := call.Fetch(ctx, route, client.Form(parts...))
	return u.Unwrapped(reply), err
}
