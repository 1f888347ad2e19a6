resource "harness_user_group" "release" {
  name = "release-managers"
}

resource "harness_user" "on_call" {
  name  = "On-call engineer"
  email = "on-call@example.com"
}

resource "harness_add_user_to_group" "on_call_releases" {
  user_id  = harness_user.on_call.id
  group_id = harness_user_group.release.id
}
