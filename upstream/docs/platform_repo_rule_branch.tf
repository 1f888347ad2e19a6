resource "harness_platform_repo" "storefront" {
  identifier = "store-front"
  org_id     = "acme"
  project_id = "web"
}

resource "harness_platform_repo_rule_branch" "reviewed" {
  identifier      = "reviewed"
  repo_identifier = harness_platform_repo.storefront.identifier
  org_id          = "acme"
  project_id      = "web"
  state           = "active"

  pattern {
    default_branch = true
  }

  bypass {
    repo_owners = true
  }

  policies {
    require_pull_request           = true
    require_minimum_approval_count = 2
    allow_merge_strategies         = ["squash"]
  }
}
