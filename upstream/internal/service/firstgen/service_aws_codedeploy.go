package firstgen

var _ = service("aws_codedeploy", "AWS_CODEDEPLOY", "A service that hands a bundle to AWS CodeDeploy.", artifact("AWS_CODEDEPLOY"))
