package firstgen

var _ = service("ssh", "SSH", "A service that is copied to Linux hosts and started over SSH.",
	artifact("DOCKER", "JAR", "OTHER", "TAR", "WAR", "ZIP"))
