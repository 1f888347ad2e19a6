resource "harness_platform_environment" "staging" {
  identifier = "staging"
  name       = "Staging"
  org_id     = "acme"
  project_id = "web"
  type       = "PreProduction"

  yaml = <<-EOT
    environment:
      identifier: staging
      name: Staging
      orgIdentifier: acme
      projectIdentifier: web
      type: PreProduction
      variables:
        - name: domain
          type: String
          value: staging.example.com
  EOT
}
