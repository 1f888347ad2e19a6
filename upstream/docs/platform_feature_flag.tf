resource "harness_platform_environment" "staging" {
  identifier = "staging"
  name       = "Staging"
  org_id     = "acme"
  project_id = "web"
  type       = "PreProduction"
}

resource "harness_platform_feature_flag" "quick_checkout" {
  identifier            = "quick_checkout"
  name                  = "Quick checkout"
  org_id                = "acme"
  project_id            = "web"
  kind                  = "boolean"
  permanent             = false
  default_on_variation  = "shown"
  default_off_variation = "hidden"

  variation {
    identifier  = "shown"
    name        = "Shown"
    description = "Shoppers can pay in one step."
    value       = "true"
  }

  variation {
    identifier  = "hidden"
    name        = "Hidden"
    description = "Shoppers go through the basket."
    value       = "false"
  }

  environment {
    identifier = harness_platform_environment.staging.identifier
    state      = "on"
  }
}
