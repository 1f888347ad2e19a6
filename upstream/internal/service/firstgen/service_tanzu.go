package firstgen

var _ = service("tanzu", "PCF", "A service that is pushed to Tanzu Application Service, formerly Pivotal Cloud Foundry.", artifact("PCF"))
