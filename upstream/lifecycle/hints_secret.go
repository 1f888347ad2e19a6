package lifecycle

var _ = hint("harness_platform_secret_file", Hints{Keep: []string{"file_path"}})
