"""Made-up feedback on three subjects, which share their grammar and none of their content."""

from itertools import product

WORDS = {
    "delivery": (["the delivery", "my parcel", "the courier"], ["late", "delayed", "lost"]),
    "price": (["the price", "my invoice", "the discount"], ["expensive", "costly", "overpriced"]),
    "staff": (["the staff", "my waiter", "the manager"], ["rude", "friendly", "helpful"]),
}
ENDINGS = ["", " again", " as always", " today"]
ROWS = [
    (f"{thing} was {quality}{ending}", name)
    for name, (things, qualities) in WORDS.items()
    for thing, quality, ending in product(things, qualities, ENDINGS)
]
TEXTS, TRUTH = map(list, zip(*ROWS, strict=True))
NAMES = list(WORDS)
