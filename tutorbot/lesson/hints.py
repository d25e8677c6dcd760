"""Hints grow from the answer's shape to about half of its letters, and never spell it out."""

MOST_HINTS = 2
HIDDEN = "·"


def hint(answer: str, level: int) -> str:
    if not level:
        return ""
    words = answer.split()
    shown = [(1 if i == 0 else 0) if level == 1 else (len(word) + 1) // 2 for i, word in enumerate(words)]
    return " ".join(_masked(word, count) for word, count in zip(words, shown, strict=True))


def _masked(word: str, shown: int) -> str:
    shown = min(shown, sum(character.isalnum() for character in word) - 1)
    return "".join(c if i < shown or not c.isalnum() else HIDDEN for i, c in enumerate(word))
