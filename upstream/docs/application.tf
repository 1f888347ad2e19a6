resource "harness_application" "shop" {
  name        = "shop"
  description = "The online shop and its background jobs"
  tags        = ["team:storefront"]
}
