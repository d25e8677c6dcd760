"""The commands that rebuild and measure the shipped models."""

from pathlib import Path
from typing import Annotated

import typer

Data = Annotated[Path, typer.Argument(help="The folder with gaps.jsonl, sections.jsonl and squad.jsonl.")]


def train(
    data: Data,
    output: Annotated[Path, typer.Option("--output", "-o", help="Where to write the models.")] = Path(
        "models/tutorbot_models"
    ),
) -> None:
    """Rebuild the shipped models from data files."""
    from tutorbot.questions import pipeline
    from tutorbot.settings import load_settings
    from tutorbot.training import building

    building.train(data, output, pipeline.load(load_settings().questions.pipeline, _tell), _tell)
    typer.echo(f"Wrote the models to {output}.")


def _tell(message: str) -> None:
    typer.echo(message, err=True)
