package secret

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var _ = secret("WinRmCredentials", Resource{
	Name: "harness_platform_secret_winrm",
	Doc:  "Credentials for reaching Windows hosts over WinRM. They refer to other secrets, and hold no password themselves.",
	Fields: func() Fields {
		password := SecretRef("password_ref", "password").Required().Wire("password")
		session := Group(
			Bool("use_ssl", "Whether to connect over HTTPS.").Default(true).Wire("useSSL"),
			Bool("skip_cert_check", "Whether to accept any certificate from a host.").Default(false).Wire("skipCertChecks"),
			Bool("use_no_profile", "Whether to start PowerShell without the user's profile.").Default(true),
		)
		return Fields{
			port(5986),
			Object("auth", Union(
				Case("NTLM", Block("ntlm", "Sign in with NTLM.",
					String("domain", "Active Directory domain of the user.").Always(),
					String("username", "User to sign in as.").Required(),
					password, session, Const("type", "NTLM"),
				)),
				Case("Kerberos", kerberos(keytabPath().Required(), password, session, Const("type", "Kerberos"))),
			)),
		}
	},
	API:    secrets,
	Lookup: ByIdentifier(),
})
