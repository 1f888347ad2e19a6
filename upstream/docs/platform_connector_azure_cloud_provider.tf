resource "harness_platform_secret_text" "azure_client_secret" {
  identifier                = "azure_client_secret"
  name                      = "Azure client secret"
  org_id                    = "acme"
  project_id                = "web"
  secret_manager_identifier = "harnessSecretManager"
  value_type                = "Inline"
  value                     = "replace-me"
}

resource "harness_platform_connector_azure_cloud_provider" "azure_prod" {
  identifier = "azure_prod"
  name       = "Azure production"
  org_id     = "acme"
  project_id = "web"

  azure_environment_type = "AZURE"

  credentials {
    type = "ManualConfig"

    azure_manual_details {
      application_id = "00000000-0000-0000-0000-000000000001"
      tenant_id      = "00000000-0000-0000-0000-000000000002"

      auth {
        type = "Secret"

        azure_client_secret_key {
          secret_ref = harness_platform_secret_text.azure_client_secret.id
        }
      }
    }
  }
}
