resource "harness_platform_project" "checkout" {
  identifier = "checkout"
  name       = "Checkout"
  org_id     = "acme"
  color      = "#0063F7"
  tags       = ["team:checkout"]
}
