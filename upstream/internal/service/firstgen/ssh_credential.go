package firstgen

import (
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/harness"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

var sshCredentials = secretsOfType("SSH_CREDENTIAL", objects{
	wrap:   "sshCredential",
	byID:   "secret(secretId: $id, secretType: SSH_CREDENTIAL)",
	byName: "secretByName(name: $name, secretType: SSH_CREDENTIAL)",
	selection: `... on SSHCredential {
		sshAuthentication: authenticationType { ... on SSHAuthentication { port userName sshAuthenticationMethod {
			inlineSSHKey { sshKeySecretFileId passphraseSecretId } sshKeyFile { path passphraseSecretId } serverPassword { passwordSecretId } } } }
		kerberosAuthentication: authenticationType { ... on KerberosAuthentication { port principal realm } } }`,
})

var _ = register(Resource{
	Name: "harness_ssh_credential",
	Doc:  "How Harness signs in to hosts or to Git over SSH. Harness never returns how Kerberos gets its ticket.",
	Fields: func() Fields {
		return Fields{serverID(), harness.Name(), OneOf(sshAuthentication(), kerberosAuthentication()), usageScope()}
	},
	API:    sshCredentials,
	Import: "{id}",
	Unique: []string{"name"},
	Lookup: sshCredentials.lookup("Looks up an SSH credential by its ID or its name.", "ssh_authentication", "kerberos_authentication"),
})

// switchReplaces replaces the resource when a block comes or goes, though not when its values change.
func switchReplaces(s *schema.Schema) { s.ForceNew = true }

// knownMethodReplaces spares a credential whose state has no method, as the official provider leaves it. An update then sets it.
func knownMethodReplaces(s *schema.Schema) {
	switchReplaces(s)
	s.DiffSuppressFunc = func(key, _, _ string, d *schema.ResourceData) bool {
		before, _ := d.GetChange("ssh_authentication")
		known := func(method string) bool { return !tree.IsZero(tree.At(before, method)) }
		return strings.HasSuffix(key, ".#") && !tree.IsZero(before) &&
			!slices.ContainsFunc([]string{"inline_ssh", "ssh_key_file", "server_password"}, known)
	}
}

func sshPort() *Field { return Int("port", "The port of the SSH server.").Required() }

func sshAuthentication() *Field {
	method := func(name, doc, wire, tag string, children ...*Field) *Field {
		return Block(name, doc, append(children, Const("^sshCredentialType", tag))...).
			Wire("sshAuthenticationMethod." + wire).Tune(knownMethodReplaces)
	}
	passphrase := func() *Field {
		return String("passphrase_secret_id", "ID of the secret that holds the key's passphrase.").RefersTo("encrypted_text")
	}
	return Block("ssh_authentication", "Sign in with a key or a password.",
		Const("^authenticationScheme", "SSH"),
		String("username", "The user as whom Harness signs in.").Required().Wire("userName"),
		sshPort(),
		OneOf(
			method("inline_ssh", "A key that Harness keeps.", "inlineSSHKey", "SSH_KEY",
				String("ssh_key_file_id", "ID of the secret file that holds the key.").Required().Wire("sshKeySecretFileId"),
				passphrase(),
			),
			method("ssh_key_file", "A key on the delegate's disk.", "sshKeyFile", "SSH_KEY_FILE_PATH",
				String("path", "Path of the key on the delegate.").Required(),
				passphrase(),
			),
			method("server_password", "A password.", "serverPassword", "PASSWORD",
				String("password_secret_id", "ID of the secret that holds it.").Required().RefersTo("encrypted_text"),
			),
		),
	).Tune(switchReplaces)
}

func kerberosAuthentication() *Field {
	return Block("kerberos_authentication", "Sign in with Kerberos.",
		Const("^authenticationScheme", "KERBEROS"),
		String("principal", "The principal as which Harness signs in.").Required(),
		String("realm", "The principal's realm.").Required(),
		sshPort(),
		Block("tgt_generation_method", "How to get a ticket-granting ticket, unless the delegate already has one.", Union(
			Case("PASSWORD", String("kerberos_password_id", "ID of the secret that holds the principal's password.").
				Wire("kerberosPassword.passwordSecretId").RefersTo("encrypted_text")),
			Case("KEY_TAB_FILE", String("key_tab_file_path", "Path of a keytab on the delegate.").Wire("keyTabFile.filePath")),
		).Tagged("tgtGenerationUsing", ".")).Unreturned().NotImported(),
	).Replace()
}
