"""Questions as a plain list: text to read, JSON for programs, CSV for spreadsheets."""

import json

from tutorbot.exports.quiz import Quiz, one_line
from tutorbot.exports.table import csv_bytes


def as_text(quiz: Quiz) -> bytes:
    numbered = list(enumerate(quiz.questions, 1))
    parts = [
        one_line(quiz.title),
        *(f"{number}. {question.prompt}" for number, question in numbered),
        "\n".join(["Answers", *(f"{number}. {question.answer}" for number, question in numbered)]),
        f"Source: {quiz.source}",
    ]
    return ("\n\n".join(filter(None, parts)) + "\n").encode()


def as_json(quiz: Quiz) -> bytes:
    records = [
        {
            "sentence": question.sentence,
            "start": question.start,
            "end": question.end,
            "answer": question.answer,
            "prompt": question.prompt,
            "score": question.score,
            "id": question.id,
            "kind": question.kind,
            "blanks": question.blanks,
            "aliases": question.context.aliases,
            "section": question.section,
            "source": quiz.source,
        }
        for question in quiz.questions
    ]
    return (json.dumps(records, ensure_ascii=False, indent=2) + "\n").encode()


def as_csv(quiz: Quiz) -> bytes:
    header = ("prompt", "answer", "aliases", "sentence", "section", "score", "source")
    rows = (
        (
            q.prompt,
            q.answer,
            "; ".join(q.context.aliases),
            q.sentence,
            q.section,
            round(q.score, 3),
            quiz.source,
        )
        for q in quiz.questions
    )
    return csv_bytes(header, rows)
