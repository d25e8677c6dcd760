"""Made-up histories with questions on years, names, phrases and plain terms, and ratings of them."""

from random import Random

from tutorbot.sources.source import Pasted

FIRST = ["Anna", "Henry", "Maria", "Thomas", "Clara", "Edward", "Sofia", "Martin", "Helen", "Walter"]
STEMS = ["Brad", "Hol", "Mer", "Ash", "Thorn", "Wel", "Kings", "Har", "Pem", "Dun", "Ald", "Craw"]
ENDINGS = ["ford", "ley", "wick", "ton", "more", "field", "bury", "worth"]
TOWNS = ["abbey", "harbour", "fortress", "cathedral", "university", "hospital", "library", "canal"]
TERMS = [
    a + b for a in ("zor", "quil", "brav", "nuth", "felm", "dask") for b in ("bite", "lium", "mase", "pode")
]
QUALITIES = ["thermal", "tidal", "magnetic", "lateral", "glacial", "acoustic", "saline", "orbital"]
PROCESSES = ["drift", "erosion", "decay", "shear", "resonance", "uplift"]
STUFFS = ["copper", "wool", "timber", "salt", "grain", "leather", "amber", "silk"]


def facts(seed, each=6):
    """Sentences, each with the answer that it is written for and that answer's kind."""
    random = Random(seed)
    years = random.sample(range(1400, 1900), each)
    surnames = random.sample([stem + ending for stem in STEMS for ending in ENDINGS], each)
    phrases = random.sample([f"{quality} {process}" for quality in QUALITIES for process in PROCESSES], each)
    made = []
    for year, surname, phrase, term, place, stuff in zip(
        years,
        surnames,
        phrases,
        *(random.sample(words, each) for words in (TERMS, TOWNS, STUFFS)),
        strict=True,
    ):
        name = f"{random.choice(FIRST)} {surname}"
        made += [
            (f"The first {place} of the kingdom was founded by royal decree in {year}.", str(year), "years"),
            (f"The oldest surviving book on the {stuff} trade was written by {name}.", name, "names"),
            (
                f"The slow change that weakens the walls of an old {place} is known as {phrase}.",
                phrase,
                "phrases",
            ),
            (f"The fine dust that merchants find in bales of {stuff} is called {term}.", term, "terms"),
        ]
    random.shuffle(made)
    return made


def chronicle(seed):
    """Its closing questions make no gaps, but a year that comes up again counts as worth asking."""
    made = facts(seed)
    echoes = [f"Why {year}, and why did {year} matter?" for _, year, kind in made * 3 if kind == "years"]
    return Pasted("\n\n".join([*(sentence for sentence, _, _ in made), " ".join(echoes)]))


def rating_rows(disliked="names", seeds=range(6), judges=6):
    """Rows for `labels import`, 24 to a seed: Bad for one kind, and Good for the others."""
    rows = {}
    for sentence, answer, kind in (fact for seed in seeds for fact in facts(seed)):
        start = sentence.index(answer)
        gap = {"sentence": sentence, "start": start, "end": start + len(answer), "answer": answer}
        judge = {"judge": f"judge {len(rows) % judges}"} if judges else {}
        rows.setdefault(sentence, gap | {"label": "Bad" if kind == disliked else "Good"} | judge)
    return list(rows.values())
