resource "harness_platform_default_images" "lite_engine" {
  kind  = "ci"
  field = "liteEngineTag"
  value = "registry.example.com/mirror/ci-lite-engine:1.16.0"
}
