resource "harness_platform_connector_sumologic" "sumo_logic" {
  identifier     = "sumo_logic"
  name           = "Sumo Logic"
  org_id         = "acme"
  project_id     = "web"
  url            = "https://api.eu.sumologic.com/"
  access_id_ref  = "org.sumo_access_id"
  access_key_ref = "org.sumo_access_key"
}
