resource "harness_platform_infra_module" "vpc" {
  name                 = "vpc"
  system               = "aws"
  description          = "A network with private subnets"
  repository           = "infrastructure"
  repository_connector = "account.github"
  repository_branch    = "main"
  repository_path      = "modules/vpc"
}
