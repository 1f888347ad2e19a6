resource "harness_platform_service" "storefront" {
  identifier = "storefront"
  name       = "Storefront"
  org_id     = "acme"
  project_id = "web"

  yaml = <<-EOT
    service:
      identifier: storefront
      name: Storefront
      serviceDefinition:
        type: Kubernetes
        spec:
          variables:
            - name: replicas
              type: String
              value: "3"
  EOT
}
