resource "harness_platform_repo" "storefront" {
  identifier     = "store-front"
  description    = "The shop's web pages."
  org_id         = "acme"
  project_id     = "web"
  default_branch = "main"
  readme         = true
}
