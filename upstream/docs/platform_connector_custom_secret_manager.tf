resource "harness_platform_connector_custom_secret_manager" "password_safe" {
  identifier    = "password_safe"
  name          = "Password safe"
  org_id        = "acme"
  project_id    = "web"
  template_ref  = "org.fetch_from_safe"
  version_label = "v1"
  timeout       = 30

  template_inputs {
    environment_variable {
      name  = "SAFE"
      type  = "String"
      value = "web"
    }
  }
}
