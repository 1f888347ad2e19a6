resource "harness_platform_template" "fetch_from_safe" {
  identifier = "fetch_from_safe"
  name       = "Fetch from the safe"
  version    = "v1"
  org_id     = "acme"
  project_id = "web"

  template_yaml = <<-EOT
    template:
      identifier: fetch_from_safe
      name: Fetch from the safe
      versionLabel: v1
      orgIdentifier: acme
      projectIdentifier: web
      type: SecretManager
      spec:
        shell: Bash
        onDelegate: true
        environmentVariables:
          - {name: SAFE, type: String, value: <+input>}
        source:
          type: Inline
          spec:
            script: secret=$(read-safe <+secretManager.environmentVariables.SAFE>)
  EOT
}

resource "harness_platform_connector_custom_secret_manager" "password_safe" {
  identifier    = "password_safe"
  name          = "Password safe"
  org_id        = "acme"
  project_id    = "web"
  template_ref  = harness_platform_template.fetch_from_safe.id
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
