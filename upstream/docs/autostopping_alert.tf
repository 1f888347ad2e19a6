resource "harness_autostopping_alert" "failures" {
  name                    = "Failed starts and stops"
  events                  = ["autostopping_warmup_failed", "autostopping_cooldown_failed"]
  applicable_to_all_rules = true

  recipients {
    email = ["platform@example.com"]
  }
}
