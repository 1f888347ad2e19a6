resource "harness_platform_environment" "staging" {
  identifier = "staging"
  name       = "Staging"
  org_id     = "acme"
  project_id = "web"
  type       = "PreProduction"
}

resource "harness_platform_service" "storefront" {
  identifier = "storefront"
  name       = "Storefront"
  org_id     = "acme"
  project_id = "web"
}

resource "harness_platform_overrides" "storefront_in_staging" {
  org_id     = "acme"
  project_id = "web"
  type       = "ENV_SERVICE_OVERRIDE"
  env_id     = harness_platform_environment.staging.id
  service_id = harness_platform_service.storefront.id

  yaml = <<-EOT
    overrides:
      variables:
        - name: replicas
          type: String
          value: "1"
  EOT
}
