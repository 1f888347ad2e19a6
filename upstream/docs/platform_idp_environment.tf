resource "harness_platform_idp_environment_blueprint" "preview" {
  identifier = "preview"
  version    = "v1"
  stable     = true
  yaml       = <<-EOT
    apiVersion: harness.io/v1
    kind: EnvironmentBlueprint
    identifier: preview
    name: Preview
    owner: group:account/web_team
    spec:
      entities:
        - identifier: storefront
          backend:
            type: HarnessCD
            steps:
              apply: {pipeline: deploy_preview}
              destroy: {pipeline: remove_preview}
  EOT
}

resource "harness_platform_idp_environment" "checkout" {
  identifier           = "checkout_preview"
  name                 = "Checkout preview"
  org_id               = "acme"
  project_id           = "web"
  owner                = "group:account/web_team"
  blueprint_identifier = harness_platform_idp_environment_blueprint.preview.identifier
  blueprint_version    = harness_platform_idp_environment_blueprint.preview.version
  target_state         = "running"
  overrides            = <<-EOT
    config:
      replicas: 2
  EOT
}
