package autostopping

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

func customDomains() *Field {
	return String("custom_domains", "Host names, beside the one that Harness gives, under which it is reached.").List().Unordered()
}

func proxyID() *Field {
	return String("proxy_id", "ID of the AutoStopping proxy or load balancer that takes the traffic.").
		Required().Wire("proxy.id").RefersTo(balancerKind)
}

func httpRouting(more ...*Field) *Field {
	return Block("http", "How HTTP traffic reaches it.", append(Fields{proxyID()}, more...)...).Plural().Wire("routing.http")
}

func portsAndHealth() *Field {
	return Group(
		Blocks("routing", "Listeners, and where each sends its requests.",
			String("source_protocol", `Protocol of the listener: "http" or "https".`).Required().Wire("protocol"),
			String("target_protocol", "Protocol that the resource speaks.").Required(),
			Int("source_port", "Port of the listener.").Wire("port"),
			Int("target_port", "Port of the resource."),
			String("action", `What the listener does with a request, such as "forward".`),
			String("path", "Path that a request must match.").Always().Wire("routing_rules").Via(firstOfList("path_match")),
		).IdentifiedBy("source_protocol", "source_port").Wire("ports"),
		Block("health", "Request by which Harness tells that the resource is up.",
			String("protocol", "Protocol of the request.").Required(),
			Int("port", "Port to ask.").Required(),
			String("path", "Path to ask for."),
			Int("timeout", "Seconds to wait for an answer."),
			Int("status_code_from", "Lowest status that counts as healthy."),
			Int("status_code_to", "Highest status that counts as healthy."),
		).Plural().Wire("^^health_check"),
	)
}

// firstOfList sends a value as a list of one: of an object with that key, or of the value itself if the key is "".
func firstOfList(key string) Codec {
	return Convert{
		To: func(value any) any {
			if key != "" {
				value = Doc{key: value}
			}
			return []any{value}
		},
		From: func(raw any) any {
			if items, _ := raw.([]any); len(items) > 0 {
				return tree.At(items[0], key)
			}
			return nil
		},
	}
}

func tcpRouting(more ...*Field) *Field {
	forward := Blocks("forward_rule", "Ports that the proxy passes on.", listenPort(), targetPort().Required()).
		IdentifiedBy("port").Wire("custom_ports")
	return Block("tcp", "How TCP connections reach it.", append(Fields{proxyID(), forward}, more...)...).Plural().Wire("routing.tcp")
}

func listenPort() *Field {
	return Int("connect_on", "Port on which the proxy listens. Harness picks one if it is unset.").Wire("source").KeptIfUnset()
}

func targetPort() *Field { return Int("port", "Port of the resource.").Wire("target") }
