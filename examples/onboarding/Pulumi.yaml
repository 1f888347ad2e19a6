name: onboarding
description: Gives every team of a list its project, environments and access.
runtime: python
