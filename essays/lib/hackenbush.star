# Hackenbush pictures, as lists of edges. Vertex 0 is the ground.

def searched(position):
    """The value from the literal game tree, with no shortcuts."""
    return value(form(position))

def attach(edges, colours, start = 0, end = None):
    """The picture with a new path, which ends in the air or at `end`."""
    fresh = 1 + max([0] + [max(a, b) for a, b, _ in edges])
    stops = [start] + list(range(fresh, fresh + len(colours)))
    if end != None:
        stops[-1] = end
    return edges + list(zip(stops, stops[1:], colours.elems()))

def ring(colours, stalk = ""):
    """A cycle through the top of a stalk, or through the ground."""
    top = len(stalk)
    return hackenbush(attach(attach([], stalk), colours, top, top))

def fused(colours, stalk = ""):
    """The same picture with the cycle's edges turned into loops."""
    top = len(stalk)
    loops = [(top, top, colour) for colour in colours.elems()]
    return hackenbush(attach([], stalk) + loops)

def colourings(sizes):
    """Every string of blue and red of each of these lengths."""
    return [s for n in sizes for s in strings("LR", n)]

def run(colours):
    """How many edges come before the first change of colour."""
    return len(colours) - len(colours.lstrip(colours[0]))
