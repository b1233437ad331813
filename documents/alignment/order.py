"""The first pass: follow the simplification through the original, mostly in order."""

import numpy as np

from documents.alignment.overlap import Overlap

# Costs are on the scale of negative log probabilities.
# A step is the distance from the line of one sentence to the line of the next: 0 is a split.
STEP_COSTS = {-2: 7.0, -1: 6.0, 0: 1.5, 1: 0.0, 2: 2.0, 3: 3.2, 4: 4.2, 5: 5.0, 6: 5.8}
JUMP_COST = 9.0
INSERTION_COST = 2.0
MOVE_COST = 10.0
NO_OVERLAP_COST = 4.5
BEAM = 8

_STEPS = np.array(list(STEP_COSTS))
_COSTS = np.array([JUMP_COST, *STEP_COSTS.values(), JUMP_COST])


def follow_order(overlap: Overlap) -> list[int | None]:
    """Return each sentence's line on the cheapest path (Viterbi's algorithm, with a beam).

    A sentence that is new, or was moved here alone, gets None and leaves the path where it was.
    """
    line_count = len(overlap.lines)
    # The beam: the last line that each of the cheapest paths has reached, and what it cost.
    places, costs = np.array([-1]), np.array([0.0])
    history = []
    for sentence, far in enumerate(overlap.matches):
        near = (places[:, None] + _STEPS).clip(0, line_count - 1).ravel().tolist()
        lines = np.array(sorted({*near, *far}))
        mismatch = NO_OVERLAP_COST * (1 - overlap.similarities(sentence, lines) / overlap.threshold)
        arrivals = costs[:, None] + _step_costs(lines - places[:, None])
        aside = min(INSERTION_COST, mismatch.min() + MOVE_COST)

        # Each path either links the sentence to one of the lines, or sets it aside and stays.
        reached = np.concatenate([lines, places])
        totals = np.concatenate([arrivals.min(axis=0) + mismatch, costs + aside])
        parents = np.concatenate([arrivals.argmin(axis=0), np.arange(len(places))])
        kept = _cheapest_per_place(reached, totals)
        places, costs = reached[kept], totals[kept]
        history.append((places, parents[kept], kept < len(lines)))

    state = int((costs + _step_costs(line_count - places)).argmin())
    path = []
    for places, parents, linked in reversed(history):
        path.append(int(places[state]) if linked[state] else None)
        state = parents[state]
    return path[::-1]


def _step_costs(steps: np.ndarray) -> np.ndarray:
    return _COSTS.take(steps - _STEPS[0] + 1, mode="clip")


def _cheapest_per_place(places: np.ndarray, costs: np.ndarray) -> np.ndarray:
    """Return the indexes of the `BEAM` cheapest paths, with no two at one place."""
    cheapest: dict[int, int] = {}
    by_cost = costs.argsort(kind="stable")
    for index, place in zip(by_cost.tolist(), places[by_cost].tolist(), strict=True):
        cheapest.setdefault(place, index)
        if len(cheapest) == BEAM:
            break
    return np.array(list(cheapest.values()))
