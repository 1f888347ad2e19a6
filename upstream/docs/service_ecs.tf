resource "harness_application" "shop" {
  name = "shop"
}

resource "harness_service_ecs" "search" {
  app_id = harness_application.shop.id
  name   = "search"

  variable {
    name  = "task_cpu"
    value = "256"
    type  = "TEXT"
  }
}
