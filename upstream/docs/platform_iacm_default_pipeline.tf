resource "harness_platform_iacm_default_pipeline" "plan" {
  org_id           = "acme"
  project_id       = "web"
  provisioner_type = "opentofu"
  operation        = "plan"
  pipeline         = "plan_and_review"
}
