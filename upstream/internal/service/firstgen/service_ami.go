package firstgen

var _ = service("ami", "AMI", "A service that deploys an Amazon Machine Image to an Auto Scaling group.", artifact("AMI"))
