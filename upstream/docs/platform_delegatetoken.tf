resource "harness_platform_delegatetoken" "cluster" {
  name       = "production-cluster"
  account_id = "emulated"
  org_id     = "acme"
  project_id = "web"
}
