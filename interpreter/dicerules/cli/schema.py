"""`dicerules schema`"""

from __future__ import annotations

import json

import click

from dicerules.cli.documents import require_fitting_name
from dicerules.cli.output import say, write_document
from dicerules.loading.editor_schema import editor_schema
from dicerules.loading.writing import write_safely


@click.command("schema", short_help="Print the JSON Schema of rule files, for editors.")
@click.option("--output", "-o", metavar="FILE", help="Write it to this file, as UTF-8.")
def command(output: str | None) -> None:
    """Print the JSON Schema of rule files. With it, an editor completes and explains their keys.

    \b
    Example:
      dicerules schema -o dicerules.schema.json

    \b
    Then start a rule file with this line:
      # yaml-language-server: $schema=dicerules.schema.json
    """
    schema = editor_schema()
    if output is None:
        write_document(schema)
        return
    require_fitting_name(output, [".json"], 'Name it like "dicerules.schema.json".')
    title = f'"title": {json.dumps(json.loads(schema)["title"])}'
    write_safely(output, schema, lambda found: not found or title in found)
    say(f"Wrote {output}.")
