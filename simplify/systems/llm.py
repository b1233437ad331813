"""A language model drafts a section at a time, and the gate proof-reads it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from heapq import nlargest
from math import log
from typing import NamedTuple

from corpus_text.briefs import NO_BRIEF, Brief
from corpus_text.english import is_foreign
from corpus_text.lines import PROSE_KINDS, Kind, TextLine
from corpus_text.outline import AnyLine, Outline
from corpus_text.words import STOP_WORDS, words
from simplify.gate import Change, objections
from simplify.systems import prompts
from simplify.systems.endpoint import EndpointError, Message, Rejected, configured_endpoint
from simplify.systems.examples import Example
from simplify.systems.interface import passes_checks
from simplify.systems.learned import Learned
from simplify.words.glossary import built_in_glossary, find_terms
from simplify.words.vocabulary import Vocabulary

DEFAULT_LEVEL = 6
_TRIES = 4
_SHOWN_EXAMPLES = 4


class Drafted(NamedTuple):
    text: str  # A rewrite that passed the gate, or else the original.
    unchecked: str  # The first draft, for measuring what the gate stops.
    note: str = ""  # Why the original stays, unless the model chose to keep it.


def train(examples: Iterable[Example]) -> Learned:
    """Keep, for each original, its first rewrite that changes it and passes the checks."""
    kept: dict[str, Example] = {}
    for example in examples:
        original, simplified = example[:2]
        if original not in kept and original != simplified and passes_checks(original, simplified):
            kept[original] = example
    return Learned([], {"examples": [list(example) for example in kept.values()]})


class SimilarPairs:
    """Finds the examples that share the rarest words with a line."""

    def __init__(self, learned: Learned) -> None:
        self.examples = [Example(*row) for row in learned.parameters["examples"]]
        self.holding = defaultdict(list)
        for number, example in enumerate(self.examples):
            for word in set(words(example.original)) - STOP_WORDS:
                self.holding[word].append(number)

    def near(self, line: str, with_restricted: bool) -> list[Example]:
        scores: Counter[int] = Counter()
        for word in sorted(set(words(line)) & self.holding.keys()):
            rarity = log(1 + len(self.examples) / len(self.holding[word]))
            scores.update(dict.fromkeys(self.holding[word], rarity))
        allowed = (n for n in scores if with_restricted or not self.examples[n].is_restricted)
        return [self.examples[n] for n in nlargest(_SHOWN_EXAMPLES, allowed, scores.__getitem__)]


def batches(lines: Sequence[AnyLine], among: Iterable[int]) -> Iterator[list[int]]:
    """Group the indexes of English prose into requests: a section, or a part of a long one."""
    batch: list[int] = []
    for index in among:
        text, kind, _ = lines[index]
        if kind not in PROSE_KINDS or not text or is_foreign(text):
            continue
        size = len(text) + sum(len(lines[other][0]) for other in batch)
        is_full = len(batch) == prompts.MAX_LINES or size > prompts.MAX_CHARACTERS
        if batch and (is_full or _has_heading(lines[batch[-1] : index])):
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch


def _has_heading(lines: Iterable[AnyLine]) -> bool:
    return any(kind == Kind.HEADING for _, kind, _ in lines)


def _with_terms_of_art(brief: Brief, text: str) -> Brief:
    """The checks cannot tell that "reasonable housing" is no "reasonable accommodation"."""
    found = find_terms(text, built_in_glossary(), shortest=2)
    terms = {term.casefold(): term for term in (*(text[a:b] for a, b, _ in found), *brief.terms)}
    return brief._replace(terms=tuple(terms.values()))


class Llm:
    def __init__(
        self,
        pairs: SimilarPairs | None,
        *,
        level: int | None,
        vocabulary: Vocabulary | None,
        restricted: bool,
        is_patient: bool,
        brief: Brief = NO_BRIEF,
    ) -> None:
        """`restricted` says whether the lines to come are from a restricted document."""
        self.endpoint, self.pairs = configured_endpoint(), pairs
        self.level, self.vocabulary, self.brief = level or DEFAULT_LEVEL, vocabulary, brief
        self.tries = _TRIES if is_patient else 1
        if restricted and not self.endpoint.takes_restricted:
            raise EndpointError(
                "This text is restricted, so it is not sent to the language model. "
                "The operator can allow it by setting CORPUS_LLM_SEND_RESTRICTED=yes."
            )

    def __call__(self, lines: Sequence[str]) -> list[list[str]]:
        """Draft lines that have nothing to do with each other. None that failed is offered."""
        return [[next(self.document([TextLine(line)])).text] for line in lines]

    def document(self, lines: Sequence[TextLine]) -> Iterator[Drafted]:
        """Yield one result for each line."""
        outline, waiting = Outline(lines), batches(lines, range(len(lines)))
        batch, ready = next(waiting, []), {}
        for index, (text, _, _) in enumerate(lines):
            if batch[:1] == [index]:
                ready = dict(zip(batch, self.draft(outline, batch), strict=True))
                batch = next(waiting, [])
            yield ready.get(index, Drafted(text, text))

    def draft(self, outline: Outline, batch: Sequence[int]) -> list[Drafted]:
        """Draft one of `batches`. Lines that fail the gate go back once, with its findings."""
        lines = prompts.numbered(outline.lines[index][0] for index in batch)
        text = " ".join(lines.values())
        if len(lines["1"]) > prompts.MAX_CHARACTERS:
            return [Drafted(text, text, "It is too long for the language model.")]
        similar = self.pairs.near(text, self.endpoint.takes_restricted) if self.pairs else []
        messages = prompts.opening(self.level, similar)
        brief = _with_terms_of_art(self.brief, text)
        messages.append(prompts.question(outline, batch, brief, self.vocabulary))
        try:
            first = self._ask(messages, lines)
        except Rejected:
            if len(batch) > 1:
                return [found for index in batch for found in self.draft(outline, [index])]
            self._require_working()
            return [Drafted(text, text, "The language model's server refused this line.")]
        if not first and len(batch) > 1:  # One line can spoil the answer for all.
            return [found for index in batch for found in self.draft(outline, [index])]
        problems = self._problems(lines, first)
        rewrites = {key: draft for key, draft in first.items() if key not in problems}
        missing = {key: "It has no rewrite." for key in lines if first and key not in first}
        if problems or missing:
            rewrites |= self._second_try(messages, lines, first, problems | missing)
        notes = {
            key: f"Its draft failed the checks, which told the model: {found}"
            for key, found in problems.items()
        }
        return [
            Drafted(rewrites[key], first.get(key, line))
            if key in rewrites
            else Drafted(line, first.get(key, line), notes.get(key, "It got no usable answer."))
            for key, line in lines.items()
        ]

    def _second_try(
        self,
        messages: list[Message],
        lines: Mapping[str, str],
        first: Mapping[str, str],
        problems: Mapping[str, str],
    ) -> dict[str, str]:
        failed = {key: lines[key] for key in problems}
        try:
            second = self._ask(messages + prompts.correction(lines, first, problems), failed)
        except Rejected:
            return {}
        again = self._problems(lines, second)
        return {
            key: text for key, text in second.items() if key not in again and text != lines[key]
        }

    def _ask(self, messages: list[Message], lines: Mapping[str, str]) -> dict[str, str]:
        return prompts.rewrites_in(self.endpoint.complete(messages, self.tries), lines)

    def _problems(self, lines: Mapping[str, str], drafts: Mapping[str, str]) -> dict[str, str]:
        changes = {
            key: Change(lines[key], text, _with_terms_of_art(self.brief, lines[key]))
            for key, text in drafts.items()
            if text != lines[key]
        }
        return {
            key: " ".join(finding.message for finding in findings)
            for key, findings in zip(changes, objections(list(changes.values())), strict=True)
            if findings
        }

    def _require_working(self) -> None:
        """A server that rejects our own example too is set up wrongly, and no line is at fault."""
        self.endpoint.complete(prompts.opening(self.level, [])[:2], self.tries)
