package firstgen

var _ = service("winrm", "WINRM", "A service that is installed on Windows hosts over WinRM.",
	artifact("DOCKER", "IIS_APP", "IIS_VirtualDirectory", "IIS", "OTHER"))
