"""SumBasic (Nenkova, Vanderwende & McKeown 2006): sentences of a text's commonest words matter most."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Sequence


def sumbasic(sentences: Sequence[Sequence[str]], limit: int) -> list[int]:
    """The indexes of up to `limit` sentences, given as their content words, most central first.

    Each pick is the sentence of highest mean word probability among those that hold the likeliest word.
    The probabilities of its words are then squared, so that the next pick says something else.
    """
    counts = Counter(word for sentence in sentences for word in sentence)
    total = counts.total()
    probability = {word: count / total for word, count in counts.items()}
    holders: defaultdict[str, set[int]] = defaultdict(set)
    for index, sentence in enumerate(sentences):
        for word in sentence:
            holders[word].add(index)

    def weight(index: int) -> tuple[float, int]:
        return sum(map(probability.__getitem__, sentences[index])) / len(sentences[index]), -index

    likeliest = sorted((-p, word) for word, p in probability.items())
    order: list[int] = []
    while likeliest and len(order) < limit:
        negated, word = heapq.heappop(likeliest)
        if -negated != probability[word] or not holders[word]:  # squared since, or used up
            continue
        order.append(max(holders[word], key=weight))
        for used in set(sentences[order[-1]]):
            holders[used].remove(order[-1])
            probability[used] **= 2
            heapq.heappush(likeliest, (-probability[used], used))
    return order
