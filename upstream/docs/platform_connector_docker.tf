resource "harness_platform_secret_text" "registry_token" {
  identifier                = "registry_token"
  name                      = "Registry token"
  org_id                    = "acme"
  project_id                = "web"
  secret_manager_identifier = "harnessSecretManager"
  value_type                = "Inline"
  value                     = "replace-me"
}

resource "harness_platform_connector_docker" "docker_hub" {
  identifier          = "docker_hub"
  name                = "Docker Hub"
  org_id              = "acme"
  project_id          = "web"
  type                = "DockerHub"
  url                 = "https://index.docker.io/v2/"
  execute_on_delegate = false

  credentials {
    username     = "acme"
    password_ref = harness_platform_secret_text.registry_token.id
  }
}
