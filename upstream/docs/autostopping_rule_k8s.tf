resource "harness_autostopping_rule_k8s" "cart" {
  name               = "staging-cart"
  cloud_connector_id = "aws_staging"
  k8s_connector_id   = "staging_cluster_costs"
  k8s_namespace      = "shop"
  rule_yaml          = <<-EOT
    apiVersion: ccm.harness.io/v1
    kind: AutoStoppingRule
    metadata:
      name: staging-cart
      namespace: shop
    spec:
      idleTimeMins: 15
      service:
        name: cart
        port: 80
  EOT
}
