"""Python's garbage collector, set for processes that hold many objects."""

import gc

OBJECTS_BETWEEN_COLLECTIONS = 20_000  # At Python's 700, collecting is a tenth of the checks' time.


def collect_seldom() -> None:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)


def spare_loaded_objects() -> None:
    """Call it once all is imported. No collection then walks the modules, or unshares a fork's."""
    gc.freeze()
    collect_seldom()
