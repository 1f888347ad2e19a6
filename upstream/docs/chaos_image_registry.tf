resource "harness_chaos_image_registry" "mirror" {
  org_id           = "acme"
  project_id       = "web"
  registry_server  = "registry.example.com"
  registry_account = "chaos"
  is_private       = true
  secret_name      = "mirror-pull"
}
