resource "harness_user_group" "release" {
  name = "release-managers"
}

resource "harness_user" "on_call" {
  name      = "On-call engineer"
  email     = "on-call@example.com"
  group_ids = [harness_user_group.release.id]
}
