package main

import "encoding/json"

// leaves maps each path of a JSON document, such as .data.items[].name, to its values there. An object or a list has none.
// A null or an empty text counts as absent, and a body that is not JSON is one text.
type leaves map[string][]any

func flatten(body []byte) leaves {
	var document any
	if json.Unmarshal(body, &document) != nil {
		document = string(body)
	}
	found := leaves{}
	found.add("", document)
	return found
}

func (l leaves) add(path string, value any) {
	if value == nil || value == "" {
		return
	}
	values := l[path]
	switch value := value.(type) {
	case map[string]any:
		for key, item := range value {
			l.add(path+"."+key, item)
		}
	case []any:
		for _, item := range value {
			l.add(path+"[]", item)
		}
	default:
		values = append(values, value)
	}
	l[path] = values
}
