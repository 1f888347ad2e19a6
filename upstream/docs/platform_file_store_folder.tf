resource "harness_platform_file_store_folder" "scripts" {
  identifier        = "scripts"
  name              = "scripts"
  org_id            = "acme"
  project_id        = "web"
  parent_identifier = "Root"
}
