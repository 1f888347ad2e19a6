resource "harness_platform_idp_catalog_entity" "storefront" {
  identifier = "storefront"
  kind       = "component"
  org_id     = "acme"
  project_id = "web"
  yaml       = <<-EOT
    apiVersion: harness.io/v1
    kind: Component
    type: website
    identifier: storefront
    name: Storefront
    orgIdentifier: acme
    projectIdentifier: web
    owner: group:account/web_team
    spec:
      lifecycle: production
  EOT
}
