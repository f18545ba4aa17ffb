"""Every smoother again, slowly and straight from its definition, on tuples and dicts."""

from collections import Counter
from functools import cache

START, END, UNKNOWN = "<s>", "</s>", "<unk>"


class ObviousModel:
    def __init__(self, sequences, outcomes, order):
        """Each sequence starts with START."""
        self.outcomes, self.order = outcomes, order
        self.c = Counter(
            tuple(words[i - n + 1 : i + 1])
            for words in sequences
            for i in range(1, len(words))
            for n in range(1, min(order, i + 1) + 1)
        )
        self.preceded = Counter(gram[1:] for gram in self.c)
        self.katz = cache(self.katz)

    def clip(self, history, order=None):
        return tuple(history[max(0, len(history) - (order or self.order) + 1) :])

    def total(self, context):
        return sum(self.c[*context, word] for word in self.outcomes)

    def mle(self, context, word):
        return self.add_k(context, word, 0)

    def add_k(self, context, word, k=1):
        denominator = self.total(context) + k * len(self.outcomes)
        return (self.c[*context, word] + k) / denominator if denominator else None

    def interpolation(self, context, word, weights):
        estimates = [self.mle(self.clip(context, n), word) for n in range(self.order, 0, -1)]
        parts = zip(weights, [*estimates, 1 / len(self.outcomes)], strict=True)
        usable = [(weight, p) for weight, p in parts if p is not None]
        return sum(weight * p for weight, p in usable) / sum(weight for weight, _ in usable)

    def witten_bell(self, context, word):
        lower = self.witten_bell(context[1:], word) if context else 1 / len(self.outcomes)
        followers = sum(self.c[*context, other] > 0 for other in self.outcomes)
        if not followers:
            return lower
        return (self.c[*context, word] + followers * lower) / (self.total(context) + followers)

    def adjusted(self, gram):
        return self.c[gram] if len(gram) == self.order or gram[0] == START else self.preceded[gram]

    def kneser_ney_discounts(self, length):
        n = Counter(self.adjusted(gram) for gram in self.c if len(gram) == length)
        if n[1] and n[2] and n[3]:
            y = n[1] / (n[1] + 2 * n[2])
            discounts = [1 - 2 * y * n[2] / n[1], 2 - 3 * y * n[3] / n[2], 3 - 4 * y * n[4] / n[3]]
            if min(discounts) > 0:
                return [0, *discounts]
        return [0, 0.5, 1, 1.5]

    def kneser_ney(self, context, word):
        lower = self.kneser_ney(context[1:], word) if context else 1 / len(self.outcomes)
        row = {other: self.adjusted((*context, other)) for other in self.outcomes}
        if not sum(row.values()):
            return lower
        discounts = self.kneser_ney_discounts(len(context) + 1)
        freed = sum(discounts[min(count, 3)] for count in row.values())
        return (row[word] - discounts[min(row[word], 3)] + freed * lower) / sum(row.values())

    def good_turing(self, length):
        """The discounted count, as a function of the count."""
        n = Counter(count for gram, count in self.c.items() if len(gram) == length)
        for k in (5, 4, 3, 2):
            if all(n[r] for r in range(1, k + 1)) and (common := (k + 1) * n[k + 1] / n[1]) < 1:
                d = {r: ((r + 1) * n[r + 1] / n[r] / r - common) / (1 - common) for r in range(1, k + 1)}
                if all(1e-9 < share < 1 - 1e-9 for share in d.values()):
                    return lambda r, d=d: r * d.get(r, 1)
        return lambda r: max(r - 0.5, 0)

    def katz(self, context, word):
        total = self.total(context)
        if not total:
            return self.katz(context[1:], word)
        unseen = [other for other in self.outcomes if not self.c[*context, other]]
        if context and not unseen:
            return self.c[*context, word] / total
        discounted = self.good_turing(len(context) + 1)
        kept = {other: discounted(self.c[*context, other]) for other in self.outcomes}
        total += sum(kept.values()) == total
        left = 1 - sum(kept.values()) / total
        if not context:
            return kept[word] / total + left / len(self.outcomes)
        if word not in unseen:
            return kept[word] / total
        return left * self.katz(context[1:], word) / sum(self.katz(context[1:], other) for other in unseen)
