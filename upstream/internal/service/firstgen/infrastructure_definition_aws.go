package firstgen

import . "github.com/pulumi/pulumi-harness/upstream/internal/engine"

func awsTargets() Fields {
	return Fields{
		Case(ec2, Block("aws_ssh", "EC2 instances, reached over SSH.",
			ec2Instances(),
			autoScalingGroup("The Auto Scaling group that has the instances."),
			String("host_connection_attrs_name", "Name of the SSH credential for the instances."),
			Object("awsInstanceFilter",
				Blocks("tag", "Tags that an instance must have.",
					String("key", "The tag's key.").Required(),
					String("value", "The value that it must have.").Required(),
				).Set().Wire("tags"),
				String("vpc_ids", "The VPCs in which instances are sought.").Set(),
			).Always(),
		)),
		Case(ec2OverWinRM, Block("aws_winrm", "EC2 instances, reached over WinRM.",
			ec2Instances(),
			autoScalingGroup("The Auto Scaling group that has the instances.").Required(),
			String("host_connection_attrs_name", "Name of the WinRM credential for the instances.").Required(),
		)),
		Case("AWS_AMI", Block("aws_ami", "Auto Scaling groups or Elastigroups that each deployment of an image makes anew.",
			awsRegion(),
			Enum("ami_deployment_type", "Whether AWS or Spot runs the instances.", "AWS_ASG", "SPOTINST").Required(),
			autoScalingGroup("The Auto Scaling group of which each deployment makes a copy."),
			Bool("asg_identifies_workload", "Whether that group, rather than the service, tells which groups belong together."),
			hostnameConvention(),
			String("classic_loadbalancers", "Classic load balancers for live traffic.").Set().Wire("classicLoadBalancers"),
			String("target_group_arns", "Target groups for live traffic.").Set(),
			String("stage_classic_loadbalancers", "Classic load balancers for the staged side of a blue-green deployment.").
				Set().Wire("stageClassicLoadBalancers"),
			String("stage_target_group_arns", "Target groups for the staged side of a blue-green deployment.").Set(),
			Bool("use_traffic_shift", "Whether traffic moves to the new group in steps.").Default(false),
			String("spotinst_cloud_provider_name", "Name of the Spot cloud provider."),
			String("spotinst_config_json", "The Elastigroup's configuration, as JSON.").Wire("spotinstElastiGroupJson"),
		)),
		Case("AWS_ECS", Block("aws_ecs", "A cluster in Amazon ECS.",
			awsRegion(),
			String("cluster_name", "The cluster to deploy to.").Required(),
			String("launch_type", `What runs the tasks: "FARGATE" or "EC2".`).Required(),
			String("execution_role", "The IAM role with which tasks pull images and write logs."),
			Bool("assign_public_ip", "Whether each task gets a public address."),
			awsNetwork(),
		)),
		Case("AWS_AWS_LAMBDA", Block("aws_lambda", "Functions in AWS Lambda.",
			awsRegion(),
			String("iam_role", "The IAM role that the functions run as."),
			awsNetwork(),
		)),
	}
}

func awsRegion() *Field {
	return Group(cloudProviderName(), String("region", `The AWS region, such as "eu-west-1".`).Required())
}

func awsNetwork() *Field {
	return Group(
		String("vpc_id", "The VPC to run in."),
		String("subnet_ids", "The subnets to run in.").Set(),
		String("security_group_ids", "The security groups that apply.").Set(),
	)
}

func ec2Instances() *Field {
	return Group(
		awsRegion(),
		String("host_connection_type", `The address at which an instance is reached, such as "PRIVATE_DNS" or "PUBLIC_IP".`).Required(),
		Int("desired_capacity", "The size to which the Auto Scaling group is set."),
		String("loadbalancer_name", "The load balancer in front of the instances.").Wire("loadBalancerName"),
		hostnameConvention(),
	)
}

func autoScalingGroup(doc string) *Field {
	return String("autoscaling_group_name", doc).Wire("autoScalingGroupName")
}

func hostnameConvention() *Field {
	return String("hostname_convention", "Expression that gives an instance's name in Harness.").
		Default(`${host.ec2Instance.privateDnsName.split('\.')[0]}`).Wire("hostNameConvention")
}
