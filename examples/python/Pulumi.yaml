name: starter-python
description: A project with a secret, a connector and a pipeline, in Python.
runtime: python
