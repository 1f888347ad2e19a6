#!/bin/sh
# Usage: pull-request.sh VERSION REPORT
# Proposes the uncommitted changes as the upgrade to VERSION, unless there are none or it has been proposed before.
set -eu

branch=upgrade-$1
title="Follow terraform-provider-harness $1"

changes=$(git status --porcelain)
if [ -z "$changes" ]; then
	echo "Already at $1."
	exit
fi
earlier=$(gh pr list --head "$branch" --state all --json url --jq '.[].url')
if [ -n "$earlier" ]; then
	echo "Already proposed: $earlier"
	exit
fi

git switch --force-create "$branch"
git add --all
git commit --quiet --message "$title"
git push --force origin "$branch"
gh pr create --head "$branch" --title "$title" --body-file "$2"
# A pull request that a workflow's own token opens starts no workflow.
gh workflow run test.yml --ref "$branch"
