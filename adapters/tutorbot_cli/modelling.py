"""The commands that rebuild and measure the shipped models."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from tutorbot_cli.arguments import tell

Data = Annotated[Path, typer.Argument(help="The folder with gaps.jsonl, sections.jsonl and squad.jsonl.")]


class Part(StrEnum):
    GAPS = "gaps"
    IMPORTANCE = "importance"
    ACTIVE = "active"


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

    building.train(data, output, pipeline.load(load_settings().questions.pipeline, tell), tell)
    typer.echo(f"Wrote the models to {output}.")


def evaluate(
    data: Data,
    parts: Annotated[
        list[Part] | None, typer.Option("--part", help="Measure only this; repeat it for several.")
    ] = None,
    plots: Annotated[Path, typer.Option(help="Where to write the plots.")] = Path("evaluation"),
    full: Annotated[
        bool, typer.Option("--full", help="Run active learning by the paper's own protocol, which is slow.")
    ] = False,
) -> None:
    """Measure the models by cross-validation on data files."""
    from tutorbot.questions import pipeline
    from tutorbot.settings import load_settings
    from tutorbot.training import active_evaluation, gap_evaluation, importance_evaluation

    settings = load_settings().questions
    nlp = pipeline.load(settings.pipeline, tell)
    reports = {  # generators: only those that are read do any work
        Part.GAPS: gap_evaluation.report(data, plots, nlp),
        Part.IMPORTANCE: importance_evaluation.report(data, nlp, settings.threshold, tell),
        Part.ACTIVE: active_evaluation.report(data, plots, nlp, full),
    }
    for part in parts or Part:
        for line in reports[part]:
            typer.echo(line)
        typer.echo()
