resource "harness_platform_ip_allowlist" "office" {
  identifier          = "office"
  name                = "Office network"
  ip_address          = "203.0.113.0/24"
  allowed_source_type = ["UI", "API"]
  enabled             = true
}
