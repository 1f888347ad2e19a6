resource "harness_platform_secret_text" "sumo_access_id" {
  identifier                = "sumo_access_id"
  name                      = "Sumo Logic access ID"
  org_id                    = "acme"
  project_id                = "web"
  secret_manager_identifier = "harnessSecretManager"
  value_type                = "Inline"
  value                     = "replace-me"
}

resource "harness_platform_secret_text" "sumo_access_key" {
  identifier                = "sumo_access_key"
  name                      = "Sumo Logic access key"
  org_id                    = "acme"
  project_id                = "web"
  secret_manager_identifier = "harnessSecretManager"
  value_type                = "Inline"
  value                     = "replace-me"
}

resource "harness_platform_connector_sumologic" "sumo_logic" {
  identifier     = "sumo_logic"
  name           = "Sumo Logic"
  org_id         = "acme"
  project_id     = "web"
  url            = "https://api.eu.sumologic.com/"
  access_id_ref  = harness_platform_secret_text.sumo_access_id.id
  access_key_ref = harness_platform_secret_text.sumo_access_key.id
}
