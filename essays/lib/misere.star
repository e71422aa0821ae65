# The four populations that the dead-ending essays compare.

LENGTHS = [1, 2, 3]
AREAS = [2, 3, 4]
STRIP = 4

_ROWS = [row for n in LENGTHS for row in strings("LR", n)]
_SHAPES = [shape for n in AREAS for shape in polyominoes(n)]

POSITIONS = {
    "Shove": [shove(row) for row in _ROWS],
    "Domineering": [domineering(shape) for shape in _SHAPES],
    "Toppling Dominoes": [toppling_dominoes(row) for row in _ROWS],
    "Toads and Frogs": [toads_and_frogs(s) for s in strings("TF.", STRIP)],
}

def distinct(xs, key):
    """The first of the items that give each key."""
    first = {}
    for x in xs:
        first.setdefault(key(x), x)
    return first.values()

def ordered_pairs(xs):
    return [(g, h) for g in xs for h in xs if g != h]

def holding(pairs, company):
    """The pairs with g at least h beside every member of the universe."""
    return [(g, h) for g, h in pairs if misere_ge(g, h, company)]

def census(positions):
    """One position for each form, and the comparisons between them."""
    games = distinct(positions, form)
    pairs = ordered_pairs(games)
    company = universe(positions)
    return struct(
        games = games,
        pairs = pairs,
        company = company,
        held = holding(pairs, company),
    )
