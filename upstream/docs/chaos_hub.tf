resource "harness_chaos_hub" "faults" {
  org_id       = "acme"
  project_id   = "web"
  name         = "Storefront faults"
  connector_id = "github"
  repo_name    = "chaos-faults"
  repo_branch  = "main"
}
