resource "harness_platform_environment" "staging" {
  identifier = "staging"
  name       = "Staging"
  org_id     = "acme"
  project_id = "web"
  type       = "PreProduction"
}

resource "harness_platform_infrastructure" "cluster" {
  identifier = "cluster"
  name       = "Cluster"
  org_id     = "acme"
  project_id = "web"
  env_id     = harness_platform_environment.staging.id
  type       = "KubernetesDirect"

  yaml = <<-EOT
    infrastructureDefinition:
      identifier: cluster
      name: Cluster
      orgIdentifier: acme
      projectIdentifier: web
      environmentRef: staging
      type: KubernetesDirect
      deploymentType: Kubernetes
      spec:
        connectorRef: account.staging_cluster
        namespace: storefront
        releaseName: storefront
  EOT
}
