resource "harness_platform_secret_text" "windows_password" {
  identifier                = "windows_password"
  name                      = "Windows password"
  org_id                    = "acme"
  project_id                = "web"
  secret_manager_identifier = "harnessSecretManager"
  value_type                = "Inline"
  value                     = "replace-me"
}

resource "harness_platform_secret_winrm" "windows_hosts" {
  identifier = "windows_hosts"
  name       = "WinRM to the Windows hosts"
  org_id     = "acme"
  project_id = "web"
  port       = 5986

  ntlm {
    domain       = "corp.example.com"
    username     = "deploy"
    password_ref = harness_platform_secret_text.windows_password.id
  }
}
