resource "harness_platform_repo" "storefront" {
  identifier = "store-front"
  org_id     = "acme"
  project_id = "web"
}

resource "harness_platform_repo_webhook" "previews" {
  identifier      = "previews"
  repo_identifier = harness_platform_repo.storefront.identifier
  org_id          = "acme"
  project_id      = "web"
  url             = "https://previews.example.com/hooks/harness"
  triggers        = ["pullreq_created", "pullreq_branch_updated"]
  enabled         = true
  insecure        = false
}
