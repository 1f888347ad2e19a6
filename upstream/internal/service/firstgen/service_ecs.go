package firstgen

var _ = service("ecs", "ECS", "A service that runs a container image on Amazon ECS.", artifact("DOCKER"))
