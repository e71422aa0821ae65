# One-heap games, shared by the essays of the bouton ladder.

def taking(amounts):
    """A subtraction game given by its moves, so that it is searched."""
    return ruleset(moves = lambda n: [n - k for k in amounts if k <= n])

def survey(game, top):
    """The values, chances and climbs of the heaps from 0 to top.

    reach[n] holds the values of the options of heap n. A chance is a
    heap and a greater value that the game takes in this range, and it
    is a climb if some option of the heap has that value.
    """
    heaps = range(top + 1)
    g = grundy_values(game, top)
    reach = [[g[p.state] for p in left_options(game(n))] for n in heaps]
    greatest = max(g)
    chances = [(n, v) for n in heaps
               for v in range(g[n] + 1, greatest + 1)]
    climbs = [(n, v) for n, v in chances if v in reach[n]]
    return struct(g = g, reach = reach, chances = chances, climbs = climbs)

def score(found):
    """A survey's climbs and chances, counted."""
    return len(found.climbs), len(found.chances)

def braces(amounts):
    """A set of amounts as it is written in the prose."""
    return "{" + ", ".join([str(k) for k in amounts]) + "}"
