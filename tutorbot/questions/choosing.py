"""Chooses a set: no sentence or answer twice, the whole text covered, and no crowd of years or names."""

import heapq
from collections import Counter
from collections.abc import Sequence

from tutorbot.questions.drafts import Draft
from tutorbot.questions.question import Kind

_PARTS = 6
# What a draft's score is multiplied by for each chosen question like it, in a set of ten.
_SAME_PART = 0.92
_SAME_BLOCK = 0.9
_SAME_KIND = {Kind.DATE: 0.75, Kind.NUMBER: 0.75, Kind.NAME: 0.92}


def choose(drafts: Sequence[Draft], count: int) -> list[tuple[float, Draft]]:
    """Up to `count` drafts, best first, each with its score less the discount for those before it."""
    chosen: list[tuple[float, Draft]] = []
    used: set[str] = set()
    tally: Counter[object] = Counter()
    pace = 10 / max(10, count)

    def traits(draft: Draft) -> dict[object, float]:
        part = draft.source.index * _PARTS // len(draft.survey.sentences)
        return {
            ("part", part): _SAME_PART**pace,
            ("block", draft.source.block): _SAME_BLOCK,
            draft.kind: _SAME_KIND.get(draft.kind, 1) ** pace,
        }

    # Discounts only grow, so a draft that is still on top once it is rescored is the best.
    queue = sorted((-draft.score, order) for order, draft in enumerate(drafts))
    while queue and len(chosen) < count:
        negated, order = heapq.heappop(queue)
        draft = drafts[order]
        if draft.sentence in used:
            continue
        score = draft.score
        for trait, discount in traits(draft).items():
            score *= discount ** tally[trait]
        if score < -negated:
            heapq.heappush(queue, (-score, order))
        elif not draft.keys & used:
            chosen.append((score, draft))
            used |= {draft.sentence, *draft.keys}
            tally.update(traits(draft).keys())
    return chosen
