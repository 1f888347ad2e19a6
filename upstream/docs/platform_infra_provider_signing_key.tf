resource "harness_platform_infra_provider_signing_key" "releases" {
  key_id      = "0123456789ABCDEF"
  key_name    = "Releases"
  user        = "releases@example.com"
  ascii_armor = "-----BEGIN PGP PUBLIC KEY BLOCK-----\n...\n-----END PGP PUBLIC KEY BLOCK-----\n"
}
