package chaos

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
)

// The Kubernetes settings that templates, infrastructures and agents share.

var (
	taintOperators = []string{"Exists", "Equal"}
	taintEffects   = []string{"NoSchedule", "PreferNoSchedule", "NoExecute"}
)

func taintKey() *Field { return String("key", "Key of the taint.") }

func taintOperator(allowed ...string) *Field {
	return Enum("operator", "Whether the taint's value must match, or only its key.", allowed...)
}

func taintEffect(allowed ...string) *Field { return Enum("effect", "Effect of the taint.", allowed...) }

func tolerations(key, operator, effect *Field) *Field {
	return Blocks("tolerations", "Node taints that the pods tolerate.", key, operator, effect,
		String("value", "Value of the taint."),
		Int("toleration_seconds", "How long a pod stays on a node after a NoExecute taint appears."),
	)
}

func nodeSelector() *Field {
	return String("node_selector", "Labels that a node must have to run the pods.").Map()
}

func podMetadata() *Field {
	return Group(String("labels", "Labels of the pods.").Map(), String("annotations", "Annotations of the pods.").Map(), nodeSelector())
}

func hostNamespaces() *Field {
	return Group(
		Bool("host_network", "Whether the pod uses the node's network.").Default(false),
		Bool("host_pid", "Whether the pod sees the node's processes.").Default(false).Wire("hostPID"),
		Bool("host_ipc", "Whether the pod shares the node's IPC namespace.").Default(false).Wire("hostIPC"),
	)
}

func pullPolicy(allowed ...string) *Field {
	return Enum("image_pull_policy", "When images are pulled.", allowed...)
}

func pullSecrets() *Field {
	return String("image_pull_secrets", "Names of the Kubernetes secrets with which images are pulled.").List()
}

func runAsUser() *Field  { return Int("run_as_user", "User ID of the processes.") }
func runAsGroup() *Field { return Int("run_as_group", "Group ID of the processes.") }

func envName() *Field  { return String("name", "Name of the variable.").Required() }
func envValue() *Field { return String("value", "Value of the variable.") }

func env(children ...*Field) *Field { return Blocks("env", "Environment variables.", children...) }

func volumeName() *Field { return String("name", "Name of the volume.").Required() }
func mountPath() *Field {
	return String("mount_path", "Where the container sees the volume.").Required()
}
func subPath() *Field  { return String("sub_path", "Path in the volume to mount in place of its root.") }
func readOnly() *Field { return Bool("read_only", "Whether writes are refused.").Default(false) }

func volumeMounts(children ...*Field) *Field {
	return Blocks("volume_mounts", "Where the `volumes` are mounted.", append(children, volumeName(), readOnly())...)
}

const (
	resourcesDoc = "CPU and memory of the container."
	limitsDoc    = "The most that it may use."
	requestsDoc  = "What is reserved for it."
)

func resourceMaps() *Field {
	return Block("resources", resourcesDoc, String("limits", limitsDoc).Map(), String("requests", requestsDoc).Map())
}

// resourceBlocks takes the function that declares each block.
func resourceBlocks(block func(name, doc string, children ...*Field) *Field) *Field {
	amounts := func() *Field {
		return Group(String("cpu", `CPU, such as "250m".`), String("memory", `Memory, such as "256Mi".`))
	}
	return block("resources", resourcesDoc, block("limits", limitsDoc, amounts()), block("requests", requestsDoc, amounts()))
}

func mutualTLS() *Field {
	return Block("mtls", "Client certificate with which it connects to Harness.",
		String("cert_path", "Path of the certificate in the pod."),
		String("key_path", "Path of the private key in the pod."),
		String("secret_name", "Kubernetes secret that holds both."),
		String("url", "Harness's mutual TLS endpoint."),
	)
}

func proxyURL() *Field {
	return String("url", "Address at which Harness is reached through the proxy.")
}

func proxy(url *Field) *Field {
	return Block("proxy", "Proxy through which it connects to Harness.", url,
		String("http_proxy", "Proxy for plain HTTP."),
		String("https_proxy", "Proxy for HTTPS."),
		String("no_proxy", "Hosts that are reached directly, separated by commas."),
	)
}
