"""mypy must accept this, and find the mistake on each line that is marked."""

from typing import Optional

import pulumi
import pulumi_harness as harness
from pulumi_harness.platform import GithubConnectorCredentialsArgsDict, outputs
from pulumi_harness.platform._inputs import GithubConnectorCredentialsHttpArgs

credentials: GithubConnectorCredentialsArgsDict = {"http": {"username": "ci", "token_ref": "token"}}
connector = harness.platform.GithubConnector(
    "a", credentials=credentials, connection_type=harness.platform.GithubConnectorConnectionType.REPO
)
harness.platform.GithubConnector("b", connection_type="Repo")
stored: pulumi.Output[outputs.GithubConnectorCredentials] = connector.credentials
account: Optional[str] = harness.config.account_id  # noqa: UP045

credentials = {"htp": {}}  # type: ignore[typeddict-unknown-key]
GithubConnectorCredentialsHttpArgs(username=1)  # type: ignore[arg-type]
harness.platform.get_project(org="acme")  # type: ignore[call-arg]
harness.platform.Projekt("c")  # type: ignore[attr-defined]
