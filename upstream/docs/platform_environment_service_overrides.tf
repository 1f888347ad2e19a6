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

resource "harness_platform_environment_service_overrides" "storefront_in_staging" {
  org_id     = "acme"
  project_id = "web"
  env_id     = harness_platform_environment.staging.id
  service_id = harness_platform_service.storefront.id

  yaml = <<-EOT
    serviceOverrides:
      environmentRef: staging
      serviceRef: storefront
      variables:
        - name: replicas
          type: String
          value: "1"
  EOT
}
