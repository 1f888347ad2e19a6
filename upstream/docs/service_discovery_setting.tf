resource "harness_service_discovery_setting" "mirror" {
  org_identifier     = "acme"
  project_identifier = "web"

  image_registry {
    server  = "registry.example.com"
    account = "discovery"
    secrets = ["mirror-pull"]
  }
}
