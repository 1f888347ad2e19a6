resource "harness_platform_file_store_folder" "scripts" {
  identifier        = "scripts"
  name              = "scripts"
  org_id            = "acme"
  project_id        = "web"
  parent_identifier = "Root"
}

resource "harness_platform_file_store_file" "smoke_test" {
  identifier        = "smoke_test"
  name              = "smoke-test.sh"
  org_id            = "acme"
  project_id        = "web"
  parent_identifier = harness_platform_file_store_folder.scripts.id
  file_usage        = "SCRIPT"
  content           = "curl --fail https://staging.example.com/health\n"
}
