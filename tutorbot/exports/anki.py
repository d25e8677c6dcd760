"""An Anki package of cloze notes. A note's id is its question's, so importing twice adds nothing."""

import hashlib
import html
import io
import itertools
import time
import zipfile
from contextlib import closing

from tutorbot.exports.quiz import Quiz, one_line, written_with

# Anki has no escape character, but reads {{c1::...}}, [sound:...] and [$] before it decodes entities.
# MathJax looks for \( afterwards, though never across two elements.
_INERT = str.maketrans({sign: f"&#{ord(sign)};" for sign in "{}:[]"} | {"\\": "<span>\\</span>"})


def as_apkg(quiz: Quiz) -> bytes:
    import sqlite3

    import genanki

    name = one_line(quiz.title).replace("::", "∷") or "tutorbot"  # two colons would start a subdeck
    deck = genanki.Deck(_deck_id(name), name, description=_escape(quiz.source))
    for position, question in enumerate(quiz.questions):
        text = written_with(question, _escape, lambda _, hidden: "{{c1::" + _escape(hidden) + "}}")
        fields = [text, f"<small>Source: {_escape(quiz.source)}</small>"]
        guid = genanki.guid_for("tutorbot", question.id)
        deck.add_note(genanki.Note(genanki.CLOZE_MODEL, fields, tags=["tutorbot"], guid=guid, due=position))

    # genanki's own write_to_file would leave a copy of every deck in the temporary folder.
    package, now = io.BytesIO(), time.time()
    with closing(sqlite3.connect(":memory:")) as collection, zipfile.ZipFile(package, "w") as archive:
        genanki.Package(deck).write_to_db(collection.cursor(), now, itertools.count(int(now * 1000)))
        collection.commit()
        archive.writestr("collection.anki2", collection.serialize(), zipfile.ZIP_DEFLATED)
        archive.writestr("media", "{}")
    return package.getvalue()


def _deck_id(name: str) -> int:
    return 2**30 + int.from_bytes(hashlib.sha256(name.encode()).digest()[:4]) % 2**30


def _escape(text: str) -> str:
    return html.escape(text, quote=False).translate(_INERT)
