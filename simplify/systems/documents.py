"""Running a simplifier over a document. Only its prose changes, as lines refer to the rest."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from corpus_text.lines import PROSE_KINDS, Kind, TextLine
from simplify.systems.catalogue import LLM, RULES, SYSTEMS
from simplify.systems.interface import Simplifier, simplify_lines


def simplify_document(
    system: str,
    simplifier: Simplifier,
    lines: Sequence[TextLine],
    *,
    are_related: bool = True,
    may_break: bool = True,
) -> Iterator[tuple[str, str]]:
    """Yield each line as it should now read, with a note if a draft of it had to be given up.

    Without `may_break`, the caller needs each on one line, where a list would be no gain.
    """
    if system == LLM:
        from simplify.systems.llm import Llm  # The default needs none of its imports.

        assert isinstance(simplifier, Llm)
        for part in [lines] if are_related else [[line] for line in lines]:
            yield from ((drafted.text, drafted.note) for drafted in simplifier.document(part))
        return
    prose = [line.text if line.kind in PROSE_KINDS else "" for line in lines]
    if system == RULES and are_related:
        from simplify.systems.rules import Rules  # The other simplifiers need none of its imports.
        from simplify.words.terms import own_terms

        assert isinstance(simplifier, Rules)
        prose = simplifier.addressing(prose)
        items = {t for t, line in zip(prose, lines, strict=True) if line.kind == Kind.LIST_ITEM}
        listable = frozenset(prose if may_break else ()) - items
        simplifier = replace(simplifier, terms=own_terms(lines), listable=listable)
    outputs = simplify_lines(simplifier, prose, SYSTEMS[system].batch_lines)
    yield from ((output.text or line.text, "") for line, output in zip(lines, outputs, strict=True))
