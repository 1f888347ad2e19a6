resource "harness_platform_secret_text" "dns_token" {
  identifier                = "dns_token"
  name                      = "DNS token"
  org_id                    = "acme"
  secret_manager_identifier = "harnessSecretManager"
  value_type                = "Inline"
  value                     = "replace-me"
}

resource "harness_platform_workspace" "network" {
  identifier           = "network"
  name                 = "Network"
  org_id               = "acme"
  project_id           = "web"
  provisioner_type     = "opentofu"
  provisioner_version  = "1.9.0"
  repository           = "infrastructure"
  repository_connector = "org.github"
  repository_branch    = "main"
  repository_path      = "network"

  connector {
    connector_ref = "org.aws"
    type          = "aws"
  }

  terraform_variable {
    key        = "cidr"
    value      = "10.20.0.0/16"
    value_type = "string"
  }

  environment_variable {
    key        = "DNS_TOKEN"
    value      = "org.dns_token"
    value_type = "secret"
  }

  depends_on = [harness_platform_secret_text.dns_token]
}
