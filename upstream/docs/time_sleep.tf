resource "harness_time_sleep" "settle" {
  create_duration = "500ms"

  triggers = {
    release = "2026.1"
  }
}
