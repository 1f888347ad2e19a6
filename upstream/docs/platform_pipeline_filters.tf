resource "harness_platform_pipeline_filters" "production_runs" {
  identifier = "production_runs"
  name       = "Storefront in production"
  org_id     = "acme"
  project_id = "web"
  type       = "PipelineExecution"

  filter_properties {
    filter_type = "PipelineExecution"

    module_properties {
      cd {
        service_identifiers     = ["storefront"]
        environment_identifiers = ["production"]
      }
    }
  }
}
