package secret

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var _ = secret("SSHKey", Resource{
	Name: "harness_platform_secret_sshkey",
	Doc:  "Credentials for reaching hosts or Git over SSH. They refer to other secrets, and hold no key themselves.",
	Fields: func() Fields {
		return Fields{
			port(22),
			Object("auth", Union(
				sshCase("encrypted_passphrase"),
				Case("Kerberos", kerberos(keytabPath(), SecretRef("password", "password").Secret())),
			)),
		}
	},
	API:    secrets,
	Lookup: sshKeyLookup(),
})

// sshKeyLookup keeps the official data source's spelling of one attribute, which programs depend on.
func sshKeyLookup() *Lookup {
	lookup := ByIdentifier()
	lookup.Extra = func() Fields { return Fields{Outputs(Object("spec.auth", Union(sshCase("encrypted_assphrase"))))} }
	return lookup
}

func sshCase(referencePassphrase string) *Field {
	user := String("user_name", "User to sign in as.").Required()
	passphrase := func(name string) *Field {
		return SecretRef(name, "key's passphrase").Secret().Wire("encryptedPassphrase")
	}
	credential := func(tag string, block *Field) *Field { return Case(tag, block, Const("^type", tag)) }
	return Case("SSH", Block("ssh", "Sign in with a key or a password.", namedChoice(
		String("credential_type", `Which block is set: "KeyReference", "KeyPath" or "Password".`).Required(),
		"credentialType",
		credential("KeyReference", Block("sshkey_reference_credential", "Use a private key that is a secret file.",
			user, SecretRef("key", "private key").Required(), passphrase(referencePassphrase),
		)),
		credential("KeyPath", Block("sshkey_path_credential", "Use a private key that lies on the delegate.",
			user, String("key_path", "Path of the private key.").Required(), passphrase("encrypted_passphrase"),
		)),
		credential("Password", Block("ssh_password_credential", "Use a password.",
			user, SecretRef("password", "password").Required().Secret(),
		)),
	)))
}
