name: starter-java
description: A project with a secret, a connector and a pipeline, in Java.
runtime: java
