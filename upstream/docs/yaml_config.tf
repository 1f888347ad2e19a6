resource "harness_application" "shop" {
  name = "shop"
}

resource "harness_yaml_config" "nightly" {
  app_id  = harness_application.shop.id
  path    = "Setup/Applications/shop/Pipelines/nightly.yaml"
  content = <<-YAML
    harnessApiVersion: '1.0'
    type: PIPELINE
    description: Deploys the day's last build to staging
  YAML
}
