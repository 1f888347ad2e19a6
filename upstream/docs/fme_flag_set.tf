resource "harness_fme_flag_set" "storefront" {
  org_id      = "acme"
  project_id  = "web"
  name        = "storefront"
  description = "Flags that the browser needs"
}
