package ng

import (
	"encoding/base64"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

// fileContent is the field that keeps a file secret's content, in base64.
const fileContent = "fileContent"

var secrets = &kit.Collection{
	Family: kit.NG, Kind: "secret", Wrapper: "secret",
	Path:     "/ng/api/v2/secrets",
	OrgField: "orgIdentifier", ProjectField: "projectIdentifier",
	Required: []string{"name", "type", "spec"},
	Defaults: kit.Doc{"description": "", "tags": kit.Doc{}},
	Hidden:   []string{fileContent},
	Prepare:  prepareSecret,
	Reply:    secretReply,
	Filter: func(c *kit.Call, r *kit.Record) bool {
		return kit.SearchIdentifiers(c, r) && kit.Among(c.Query["type"], kit.Text(r.Data, "type"))
	},
}

// secretFields lists the fields that each type of secret needs.
var secretFields = map[string][]string{
	"SecretText":       {"spec.secretManagerIdentifier", "spec.valueType"},
	"SecretFile":       {"spec.secretManagerIdentifier"},
	"SSHKey":           {"spec.auth"},
	"WinRmCredentials": {"spec.auth"},
}

// unsetPorts is what a secret without a port gets. SSHKeySpecDTO has no default.
var unsetPorts = map[string]int{"SSHKey": 0, "WinRmCredentials": 5986}

func init() {
	secrets.Serve()
	files := *secrets
	files.Decode = decodeSecretFile
	kit.NG.Handle("POST /ng/api/v2/secrets/files", files.Create)
	kit.NG.Handle("PUT /ng/api/v2/secrets/files/{id}", files.Update)
	kit.NG.Handle("POST /ng/api/v2/secrets/list", searchSecrets)
}

func prepareSecret(c *kit.Call, r, old *kit.Record) error {
	secretType := kit.Text(r.Data, "type")
	fields, known := secretFields[secretType]
	if !known {
		return kit.Invalid("[%s] is not a type of secret", secretType)
	}
	if r.Scope != c.Scope {
		return kit.Invalid("the secret's scope in the body is not the one in the URL")
	}
	if err := kit.Require(r.Data, fields...); err != nil {
		return err
	}
	if port, has := unsetPorts[secretType]; has {
		kit.SetDefault(r.Data, "spec.port", port)
	}
	if kit.Text(r.Data, "spec.auth.type") == "NTLM" && kit.Lookup(r.Data, "spec.auth.spec.domain") == nil {
		return kit.Invalid("domain must not be null") // NTLMConfigDTO takes an empty one
	}
	if old == nil {
		if secretType == "SecretText" && kit.Text(r.Data, "spec.valueType") != "CustomSecretManagerValues" {
			if err := kit.Require(r.Data, "spec.value"); err != nil { // SecretCrudServiceImpl
				return err
			}
		}
		return kit.CheckIdentifier(c, r, old)
	}
	for _, fixed := range []string{"type", "spec.secretManagerIdentifier"} {
		if kit.Text(r.Data, fixed) != kit.Text(old.Data, fixed) {
			return kit.Invalid("%s of secret [%s] cannot be changed", fixed, r.ID)
		}
	}
	// A client cannot read these back, so an update in which they are missing or empty keeps them (NGEncryptedDataServiceImpl).
	if kit.Text(r.Data, fileContent) == "" && old.Data[fileContent] != nil {
		r.Data[fileContent] = old.Data[fileContent]
	}
	if isInline(r) && isInline(old) && kit.Text(r.Data, "spec.value") == "" {
		kit.Set(r.Data, "spec.value", kit.Lookup(old.Data, "spec.value"))
	}
	return nil
}

func isInline(r *kit.Record) bool { return kit.Text(r.Data, "spec.valueType") == "Inline" }

func secretReply(_ *kit.Call, r *kit.Record) any {
	if isInline(r) {
		kit.Set(r.Data, "spec.value", nil)
	}
	return kit.Doc{"secret": r.Data, "createdAt": r.CreatedAt, "updatedAt": r.UpdatedAt, "draft": false}
}

func decodeSecretFile(c *kit.Call) (kit.Doc, error) {
	parts, err := c.Multipart()
	if err != nil {
		return nil, err
	}
	spec, err := kit.ParseJSON(parts["spec"].Content)
	if err != nil {
		return nil, err
	}
	secret := kit.Child(spec, "secret")
	if kit.Text(secret, "type") != "SecretFile" {
		return nil, kit.Invalid("the part named spec must hold a secret of type SecretFile")
	}
	if file, ok := parts["file"]; ok {
		secret[fileContent] = base64.StdEncoding.EncodeToString(file.Content)
	}
	return secret, nil
}

func searchSecrets(c *kit.Call) (any, error) {
	filter, err := c.JSON()
	if err != nil {
		return nil, err
	}
	subScopes := filter["includeSecretsFromEverySubScope"] == true
	return c.Page(c.Store.Select(secrets.Kind, func(r *kit.Record) bool {
		return (r.Scope == c.Scope || subScopes && c.Scope.Contains(r.Scope)) && kit.Mentions(r, kit.Text(filter, "searchTerm")) &&
			kit.Among(kit.Items(filter, "identifiers"), r.ID) && kit.Among(kit.Items(filter, "secretTypes"), kit.Text(r.Data, "type"))
	}), secrets.Render)
}
