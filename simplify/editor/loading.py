"""Loads the slow parts once in each process, and shares the models between its threads.

They load in a fixed order, because each imports the libraries of the one before, and a first
import from two threads at once can fail.
"""

import os
import select
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from corpus_text.english import english_words
from corpus_text.models.parser import has_parser, parser
from quality.checks.facts import check_facts
from readability.scoring import line_levels
from simplify.sentences.suggestions import steps_for
from simplify.words import masked_model
from simplify.words.marking import mark
from simplify.words.substitutes import substitutes
from simplify.words.vocabulary import default_vocabulary

_SAMPLE = "You shall utilize the stairs prior to 1 May."  # Its safe offer reaches the gate.
_SPAN = (len("You shall "), len("You shall utilize"))

# Forked web workers share this pipe. Nobody reads it, so after one write it wakes them all.
_ALARM_HEARD, _ALARM_RUNG = os.pipe()

_loaded: set[Callable[[], object]] = set()
_loading = threading.Lock()
_warming = threading.Lock()
# Neither spaCy's pipeline nor a fast tokenizer may be called from two threads at once.
_parser_turn = threading.Lock()
_masked_model_turn = threading.Lock()


def warm_up() -> None:
    """Start loading everything in the background, the first time that this is called."""
    if _warming.acquire(blocking=False):
        os.write(_ALARM_RUNG, b"!")
        threading.Thread(target=_load_all, name="editor-warm-up", daemon=True).start()


def warm_up_with_other_workers() -> None:
    """A writer's first click may come to a process that has not yet served the editor."""

    def wait() -> None:
        select.select([_ALARM_HEARD], [], [])
        warm_up()

    threading.Thread(target=wait, name="editor-alarm", daemon=True).start()


def load_words() -> None:
    _load(_word_tables)


@contextmanager
def using_parser() -> Iterator[None]:
    _load_parser()
    with _parser_turn:
        yield


@contextmanager
def using_masked_model(wait: bool) -> Iterator[bool]:
    """Yield whether the model may be used. Without `wait`, it may not while it is loading."""
    if wait:
        _load_all()
    load_words()
    if _masked_model not in _loaded or not masked_model.has_masked_model():
        yield False
        return
    with _masked_model_turn:
        yield True


def _load_parser() -> None:
    load_words()
    if has_parser():
        _load(parser)


def _load_all() -> None:
    _load_parser()
    if masked_model.has_masked_model():
        _load(_masked_model)


def _load(step: Callable[[], object]) -> None:
    if step in _loaded:
        return
    with _loading:
        if step not in _loaded:
            step()
            _loaded.add(step)


def _word_tables() -> None:
    english_words()
    mark(_SAMPLE, default_vocabulary())
    substitutes(_SAMPLE, *_SPAN, use_model=False)  # This loads the meaning model too.
    check_facts(_SAMPLE, "Use the stairs.")
    line_levels([_SAMPLE])
    steps_for(_SAMPLE)


def _masked_model() -> None:
    substitutes(_SAMPLE, *_SPAN)
