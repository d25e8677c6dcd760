"""The commands that bring ratings in and out, and retrain on them."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from tutorbot_cli.arguments import tell

labels = typer.Typer(help="Import or export ratings.", no_args_is_help=True, rich_markup_mode=None)


@labels.command("import")
def import_labels(
    file: Annotated[Path, typer.Argument(help="JSON lines, or the Mind the Gap corpus's own table.")],
    judge: Annotated[
        str, typer.Option(help="Who gave the ratings that name no judge, if not you.", show_default=False)
    ] = "",
) -> None:
    """Add the ratings in a file."""
    from tutorbot.tutor.labels import import_file
    from tutorbot.tutor.tutor import Tutor

    with Tutor() as tutor:
        for line in import_file(tutor, file, judge):
            typer.echo(line)


@labels.command("export")
def export_labels(file: Annotated[Path, typer.Argument(help="Where to write them.")]) -> None:
    """Write everyone's ratings as JSON lines."""
    from tutorbot.tutor.labels import export_file
    from tutorbot.tutor.tutor import Tutor

    with Tutor() as tutor:
        typer.echo(export_file(tutor, file))


def retrain(
    history: Annotated[bool, typer.Option("--history", help="Only list the earlier runs.")] = False,
    rollback: Annotated[bool, typer.Option("--rollback", help="Only undo the last promotion.")] = False,
    to: Annotated[
        int | None,
        typer.Option(metavar="VERSION", help="Only restore this version; 0 is the shipped models."),
    ] = None,
) -> None:
    """Refit the models on the ratings given here."""
    from tutorbot.tutor import retraining
    from tutorbot.tutor.tutor import Tutor

    if history and (rollback or to is not None):
        raise typer.BadParameter("--history changes nothing, so it can't go with a rollback.")
    with Tutor() as tutor:
        if history:
            rows = retraining.history(tutor)
            typer.echo(
                "When (UTC)        Ratings  Version  Outcome" if rows else "Nothing was retrained yet."
            )
            for row in rows:
                when = datetime.fromtimestamp(row.done_at, UTC)
                typer.echo(f"{when:%Y-%m-%d %H:%M}  {row.ratings:7}  {row.version:7}  {row.summary}")
        elif rollback or to is not None:
            typer.echo(retraining.roll_back(tutor, to))
        else:
            for line in retraining.retrain(tutor, tell):
                typer.echo(line)
