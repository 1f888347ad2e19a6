import tomllib
from pathlib import Path

from pulumi_harness import platform

organization = platform.Organization("acme", identifier="acme", name="Acme")


def onboard(team: str, name: str, environments: list[str]) -> None:
    project = platform.Project(team, identifier=team, name=name, org_id=organization.identifier)
    developers = platform.Usergroup(
        team, identifier="developers", name=f"{name} developers", org_id=project.org_id, project_id=project.identifier
    )
    platform.RoleAssignments(
        team,
        org_id=project.org_id,
        project_id=project.identifier,
        role_identifier="_pipeline_executor",
        resource_group_identifier="_all_project_level_resources",
        principals=[{"type": "USER_GROUP", "identifier": developers.identifier}],
    )
    for environment in environments:
        platform.Environment(
            f"{team}-{environment}",
            identifier=environment,
            org_id=project.org_id,
            project_id=project.identifier,
            type="Production" if environment == "production" else "PreProduction",
        )


for team, settings in tomllib.loads(Path(__file__).with_name("teams.toml").read_text("utf-8-sig")).items():
    onboard(team, **settings)
