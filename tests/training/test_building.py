"""Training and evaluation from end to end, on a tiny made-up corpus."""

import json

import pytest

from tests.support.asking import ask, document_of, nlp, span_of
from tutorbot.errors import TutorError
from tutorbot.questions.model import Model, Models
from tutorbot.training import building, gap_evaluation, importance_evaluation

MINERALS = [a + b + "ite" for a in ("zor", "quil", "brav", "nuth", "felm", "dask") for b in "bdfgklmnprst"]
PADDING = "Why would anyone ask? " * 200


def sentence(mineral):
    return f"A heavy stone that miners find in cold caves is called {mineral}."


def write(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))


@pytest.fixture
def corpus(tmp_path):
    gaps = [
        dict(zip(("start", "end"), span_of(answer, sentence(mineral)), strict=True))
        | {"sentence": sentence(mineral), "label": label}
        for mineral in MINERALS[:20]
        for answer, label in ((mineral, "Good"), ("cold caves", "Okay"), ("find", "Bad"))
    ]
    parts = [MINERALS[i : i + 12] for i in range(0, 72, 12)]
    write(tmp_path / "gaps.jsonl", gaps)
    write(
        tmp_path / "sections.jsonl",
        (
            {
                "book": book,
                "paragraphs": [*map(sentence, part), PADDING],
                "key_terms": part[:9],
                "index_terms": [],
            }
            for book, part in zip("aabb", parts, strict=False)
        ),
    )
    write(
        tmp_path / "squad.jsonl",
        ({"title": part[0], "context": sentence(m), "answers": [m]} for part in parts[4:] for m in part),
    )
    return tmp_path


def test_trained_models_ask_what_the_corpus_wanted(corpus):
    building.train(corpus, corpus / "out", nlp(), lambda message: None)
    names = ("gap", "importance", "shortlist")
    models = Models(*(Model.from_bytes((corpus / f"out/{name}.npz").read_bytes()) for name in names))
    assert [q.answer for q in ask(document_of(sentence("galena")), models=models)] == ["galena"]


def test_the_gap_report_covers_both_feature_sets_and_draws_its_plots(corpus, monkeypatch):
    monkeypatch.setattr(gap_evaluation, "SHUFFLES", 1)
    report = "\n".join(gap_evaluation.report(corpus, corpus / "plots", nlp()))
    assert "60 gaps in 20 sentences, 33% rated Good" in report
    assert report.count("logistic regression     1.000  0.000") == 2
    assert {path.name for path in (corpus / "plots").iterdir()} == {"roc.png", "learning_curve.png"}


def test_the_importance_report_holds_out_each_book_and_the_articles(corpus):
    lines = list(importance_evaluation.report(corpus, nlp(), 0.3, lambda message: None))
    rows = {line[:24].strip(): line[24:].split() for line in lines[2:]}
    assert {name: row[0] for name, row in rows.items()} == {
        "a": "2",
        "b": "2",
        "all books": "4",
        "articles": "2",
    }
    assert float(rows["articles"][2]) == 1


@pytest.mark.parametrize(
    ("content", "message"), [(None, "can't be read"), ("", "no rows"), ('{"sentence": "A."}', "Line 1 of")]
)
def test_a_bad_data_file_is_explained(tmp_path, content, message):
    if content is not None:
        (tmp_path / "gaps.jsonl").write_text(content)
    with pytest.raises(TutorError, match=message):
        building.train(tmp_path, tmp_path, nlp(), print)
