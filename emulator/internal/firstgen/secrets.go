package firstgen

import (
	"cmp"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

const noSecret = "No secret exists with the given input"

// secretType is how the requests about one type of secret hold it.
type secretType struct {
	table
	inputKey string
	check    func(c *kit.Call, secret kit.Doc) error // of a new one
}

var secretTypes = map[string]secretType{
	"ENCRYPTED_TEXT": {table{"firstgen_encrypted_text", noSecret, "name", completeText}, "encryptedText", checkText},
	"SSH_CREDENTIAL": {table{"firstgen_ssh_credential", noSecret, "name", completeCredential}, "sshCredential", checkCredential},
}

func completeText(_ *kit.Call, doc kit.Doc) {
	doc["__typename"], doc["secretType"] = "EncryptedText", "ENCRYPTED_TEXT"
	delete(doc, "value")
	doc["scopedToAccount"] = false // EncryptedTextController never fills it in
}

func checkText(c *kit.Call, secret kit.Doc) error {
	if (secret["value"] == nil) == (secret["secretReference"] == nil) {
		return kit.Invalid("Give exactly one of value and secretReference")
	}
	secret["secretManagerId"] = cmp.Or(kit.Text(secret, "secretManagerId"), c.Scope.Account)
	_, err := secretManager(c, "id", kit.Text(secret, "secretManagerId"))
	return err
}

// replaceSource lets an update's value or reference take the place of the other. To EncryptedTextController, a null counts as given.
func replaceSource(changes kit.Doc) error {
	_, hasValue := changes["value"]
	_, hasReference := changes["secretReference"]
	switch {
	case hasValue && hasReference:
		return kit.Invalid("An update takes value or secretReference, not both")
	case hasValue:
		changes["secretReference"] = nil
		return kit.Require(changes, "value")
	case hasReference:
		changes["value"] = nil
		return kit.Require(changes, "secretReference")
	}
	return nil
}

// completeCredential follows SSHCredentialController, which does not show how Kerberos gets its ticket.
func completeCredential(_ *kit.Call, doc kit.Doc) {
	ssh, kerberos := kit.Child(doc, "sshAuthentication"), kit.Child(doc, "kerberosAuthentication")
	doc["__typename"], doc["secretType"] = "SSHCredential", "SSH_CREDENTIAL"
	doc["authenticationType"] = kit.Doc{
		"__typename": "SSHAuthentication",
		"userName":   ssh["userName"], "port": ssh["port"], "sshAuthenticationMethod": ssh["sshAuthenticationMethod"],
	}
	if doc["authenticationScheme"] == "KERBEROS" {
		doc["authenticationType"] = kit.Doc{
			"__typename": "KerberosAuthentication",
			"principal":  kerberos["principal"], "realm": kerberos["realm"], "port": kerberos["port"],
		}
	}
	delete(doc, "sshAuthentication")
	delete(doc, "kerberosAuthentication")
}

func checkCredential(_ *kit.Call, secret kit.Doc) error {
	if secret["authenticationScheme"] == "KERBEROS" {
		return kit.Require(secret, "kerberosAuthentication.principal", "kerberosAuthentication.realm")
	}
	return kit.Require(secret, "authenticationScheme", "sshAuthentication.userName", "sshAuthentication.sshAuthenticationMethod")
}

// serveSecretField serves a query or a mutation that names a type of secret, in its arguments or its input.
func serveSecretField(name string, resolve func(c *kit.Call, t secretType, input kit.Doc) (kit.Doc, error)) {
	serveField(name, func(c *kit.Call) (kit.Doc, error) {
		named := cmp.Or(kit.Text(c.Args, "secretType"), kit.Text(c.Args, "input.secretType"))
		t, known := secretTypes[named]
		if !known {
			return nil, kit.Unknown("FirstGen secrets of type %q", named)
		}
		return resolve(c, t, kit.Child(c.Args, "input"))
	})
}

var secretManagers = table{kind: "firstgen_secret_manager"}

// secretManager finds the account's own manager, which has the account's ID, or one that a test has put there.
func secretManager(c *kit.Call, key, value string) (kit.Doc, error) {
	for _, manager := range append(secretManagers.all(c), kit.Doc{"id": c.Scope.Account, "name": "Harness Secrets Manager"}) {
		if manager[key] == value {
			return manager, nil
		}
	}
	return nil, kit.NotFound("Secret Manager does not exist")
}

func init() {
	serveSecretField("secret", func(c *kit.Call, t secretType, _ kit.Doc) (kit.Doc, error) { return t.byID("secretId")(c) })
	serveSecretField("secretByName", func(c *kit.Call, t secretType, _ kit.Doc) (kit.Doc, error) { return t.byUnique(c) })
	serveSecretField("createSecret", func(c *kit.Call, t secretType, input kit.Doc) (kit.Doc, error) {
		secret := kit.Child(input, t.inputKey)
		if err := t.check(c, secret); err != nil {
			return nil, err
		}
		return t.create(c, "secret", secret)
	})
	serveSecretField("updateSecret", func(c *kit.Call, t secretType, input kit.Doc) (kit.Doc, error) {
		if err := replaceSource(kit.Child(input, t.inputKey)); err != nil {
			return nil, err
		}
		return t.update(c, "secret", kit.Text(input, "secretId"), kit.Child(input, t.inputKey))
	})
	serveSecretField("deleteSecret", func(c *kit.Call, t secretType, input kit.Doc) (kit.Doc, error) { return t.remove("secretId")(c, input) })
	serveField("secretManager", func(c *kit.Call) (kit.Doc, error) { return secretManager(c, "id", kit.Text(c.Args, "secretManagerId")) })
	serveField("secretManagerByName", func(c *kit.Call) (kit.Doc, error) { return secretManager(c, "name", kit.Text(c.Args, "name")) })
}
