resource "harness_platform_secret_winrm" "windows_hosts" {
  identifier = "windows_hosts"
  name       = "WinRM to the Windows hosts"
  org_id     = "acme"
  project_id = "web"
  port       = 5986

  ntlm {
    domain       = "corp.example.com"
    username     = "deploy"
    password_ref = "org.windows_password"
  }
}
