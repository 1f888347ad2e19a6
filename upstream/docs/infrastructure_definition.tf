resource "harness_application" "shop" {
  name = "shop"
}

resource "harness_environment" "staging" {
  app_id = harness_application.shop.id
  name   = "staging"
  type   = "NON_PROD"
}

resource "harness_cloudprovider_kubernetes" "staging" {
  name = "staging-cluster"

  authentication {
    delegate_selectors = ["staging-cluster"]
  }
}

resource "harness_infrastructure_definition" "storefront" {
  app_id              = harness_application.shop.id
  env_id              = harness_environment.staging.id
  name                = "storefront"
  cloud_provider_type = "KUBERNETES_CLUSTER"
  deployment_type     = "KUBERNETES"

  kubernetes {
    cloud_provider_name = harness_cloudprovider_kubernetes.staging.name
    namespace           = "storefront"
    release_name        = "storefront-staging"
  }
}
