resource "harness_platform_har_registry" "docker_hub" {
  identifier   = "docker-hub"
  package_type = "DOCKER"
  parent_ref   = "emulated/acme/web"
  space_ref    = "emulated/acme/web"

  config {
    type      = "UPSTREAM"
    source    = "Dockerhub"
    auth_type = "Anonymous"
  }
}

resource "harness_platform_har_registry" "images" {
  identifier   = "store-images"
  description  = "Our images, and a cache of the public ones"
  package_type = "DOCKER"
  parent_ref   = "emulated/acme/web"
  space_ref    = "emulated/acme/web"

  config {
    type             = "VIRTUAL"
    upstream_proxies = [harness_platform_har_registry.docker_hub.identifier]
  }
}
