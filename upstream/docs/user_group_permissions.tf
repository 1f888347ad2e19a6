resource "harness_application" "shop" {
  name = "shop"
}

resource "harness_user_group" "release" {
  name = "release-managers"
}

resource "harness_user_group_permissions" "release" {
  user_group_id = harness_user_group.release.id

  app_permissions {
    deployment {
      app_ids = [harness_application.shop.id]
      filters = ["PRODUCTION_ENVIRONMENTS"]
      actions = ["READ", "EXECUTE_PIPELINE"]
    }
  }
}
