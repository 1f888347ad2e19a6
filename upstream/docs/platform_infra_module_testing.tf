resource "harness_platform_infra_module" "vpc" {
  name                 = "vpc"
  system               = "aws"
  description          = "A network with private subnets"
  repository           = "infrastructure"
  repository_connector = "account.github"
  repository_branch    = "main"
  repository_path      = "modules/vpc"
}

resource "harness_platform_infra_module_testing" "vpc" {
  module_id           = harness_platform_infra_module.vpc.id
  org                 = "acme"
  project             = "web"
  pipelines           = ["test_module"]
  provider_connector  = "account.aws"
  provisioner_type    = "opentofu"
  provisioner_version = "1.9.0"
}
