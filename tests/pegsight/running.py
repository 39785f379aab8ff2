import json

from click.testing import CliRunner

from pegsight.cli import pegsight


def run(*arguments, **options):
    return CliRunner().invoke(
        pegsight, list(map(str, arguments)), catch_exceptions=False, **options
    )


def run_json(*arguments, status=0, **options):
    result = run(*arguments, "--json", **options)
    assert result.exit_code == status, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]
