resource "harness_autostopping_schedule" "office_hours" {
  name          = "Office hours"
  schedule_type = "uptime"
  time_zone     = "Europe/Berlin"
  rules         = [1042]

  repeats {
    days       = ["MON", "TUE", "WED", "THU", "FRI"]
    start_time = "08:00"
    end_time   = "18:30"
  }
}
