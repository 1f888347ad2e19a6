resource "harness_delegate_approval" "builder" {
  delegate_id = "id-of-the-waiting-delegate"
  approve     = true
}
