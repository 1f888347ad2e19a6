resource "harness_platform_infra_provider" "billing" {
  type        = "billing"
  description = "Manages plans in the billing service"
}

resource "harness_platform_infra_provider_signing_key" "releases" {
  key_id      = "0123456789ABCDEF"
  key_name    = "Releases"
  user        = "releases@example.com"
  ascii_armor = "-----BEGIN PGP PUBLIC KEY BLOCK-----\n...\n-----END PGP PUBLIC KEY BLOCK-----\n"
}

resource "harness_platform_infra_provider_version" "first" {
  provider_id = harness_platform_infra_provider.billing.id
  version     = "1.0.0"
  gpg_key_id  = harness_platform_infra_provider_signing_key.releases.id
  protocols   = ["6.0"]
}

resource "harness_platform_infra_provider_version_file" "checksums" {
  provider_id = harness_platform_infra_provider.billing.id
  version     = harness_platform_infra_provider_version.first.version
  file_path   = "files/billing_1.0.0_SHA256SUMS"
}
