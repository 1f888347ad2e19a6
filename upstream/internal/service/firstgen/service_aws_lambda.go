package firstgen

var _ = service("aws_lambda", "AWS_LAMBDA", "A service that deploys functions to AWS Lambda.", artifact("AWS_LAMBDA"))
