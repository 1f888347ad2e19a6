resource "harness_platform_connector_pdc" "web_servers" {
  identifier         = "web_servers"
  name               = "Web servers"
  org_id             = "acme"
  project_id         = "web"
  delegate_selectors = ["datacenter"]

  host {
    hostname   = "web1.example.com"
    attributes = { rack = "a1" }
  }

  host {
    hostname = "web2.example.com"
  }
}
