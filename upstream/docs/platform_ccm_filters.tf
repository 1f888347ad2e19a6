resource "harness_platform_ccm_filters" "storefront_savings" {
  identifier        = "storefront_savings"
  name              = "Savings for the storefront"
  org_id            = "acme"
  project_id        = "web"
  type              = "CCMRecommendation"
  filter_visibility = "EveryOne"

  filter_properties {
    filter_type = "CCMRecommendation"
    tags        = ["app:storefront"]
  }
}
