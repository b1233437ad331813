"""What a chatbot puts around a rewrite: talk about the text, a choice of versions, and Markdown.

None of it belongs in a document, whoever wrote it. It says nothing of who did.
"""

import re
from itertools import combinations

from corpus_text.forms import stem
from corpus_text.words import STOP_WORDS, word_set, words
from quality.checks.finding import Finding, quote

CHECK = "wrapper"
MAX_QUOTED_LENGTH = 60
MAX_LABEL_WORDS = 3
MAX_SUBJECT_SHARE = 1 / 3  # Of a remark's words that may be about the original's own subject.
MIN_VERSION_WORDS = 3
MIN_VERSION_OVERLAP = 0.6
MAX_VERSIONS = 12

_MARKDOWN = re.compile(r"\*\*[^*\n]+\*\*|```|^#{1,6} \S+|^> \S+|^-{3,}$", re.MULTILINE)
_PARTS = re.compile(r"\n|(?:(?<=[.!?:])|(?<=[.!?][\"”)])) ")
_VERSIONS = re.compile(r"\n|(?<=[.!?\"”]) (?=(?:Or|OR|Alternatively)\b|(?:\w+ )?[2-9B-D][.:)] )")
# A remark on a text names it, and says what was done to it.
_TEXT = word_set(
    """
    version versions sentence sentences text line passage paragraph wording words language english
    terms meaning original way option options rewrite simplification
    """
)
_DONE = re.compile(
    r"simpl|plain|rewr[io]t|rephras|reword|revis|paraphras|eas(?:y|ier)$|clearer|shorter|grade"
)
_LABELS = word_set("answer output response result")
_ASSENT = re.compile(
    r"(?:sure(?: thing)?|certainly|of course|absolutely|okay|no problem|got it|here you go)"
    r"(?:[.!:]$|, (?:here|i)\b)",
    re.IGNORECASE,
)
_WRITER = word_set("i i'm i'll i'd i've me my")
_READER = word_set("you you'd your")
_OFFER = re.compile(r"\b(?:hope (?:this|that|it)|would you like|feel free|happy to|as an ai)\b")
_COURTESY = re.compile(r"\b(?:hop|trust|wish|hesitat|welcom|contact|glad|happy|pleased|free\b)")


def check_wrapper(original: str, answer: str) -> Finding | None:
    """Whatever the original says itself, the answer may say too."""
    if answer == original:
        return None
    if (markup := _MARKDOWN.search(answer)) and markup[0][:2] not in original:
        return _found(markup[0], "is Markdown, which a reader would see as signs")
    if remark := _remark(original, answer):
        return _found(remark, "speaks about the answer, and is not part of it")
    # A form may offer two statements to choose from, which differ by one "not".
    if (second := _second_version(original, answer)) and not _second_version(original, original):
        return _found(second, "says the same thing again. Give one version")
    return None


def _found(part: str, fault: str) -> Finding:
    shown = (part[:MAX_QUOTED_LENGTH],)
    return Finding(CHECK, f"{quote(shown)} {fault}.", shown)


def _subject(text: str) -> set[str]:
    return {stem(word) for word in words(text) if word.partition("'")[0] not in STOP_WORDS}


def _remark(original: str, answer: str) -> str | None:
    parts = [part for part in _PARTS.split(answer) if part]
    if len(parts) < 2:
        return None
    if _ASSENT.match(parts[0]) and words(parts[0])[0] not in words(original):
        return parts[0]
    said, subject = set(words(original)), _subject(original)
    for part in dict.fromkeys([*parts[:2], *parts[-2:]]):
        written, own = words(part), _subject(part)
        if len(own & subject) > MAX_SUBJECT_SHARE * len(own):
            continue
        new = {word for word in written if stem(word) not in subject and word not in said}
        is_done = any(map(_DONE.match, new)) and not any(map(_DONE.match, said))
        is_label = part.endswith(":") and len(written) <= MAX_LABEL_WORDS
        if is_done and (is_label or new & _TEXT or (new & _WRITER and not said & _WRITER)):
            return part
        if is_label and part is parts[0] and new & _LABELS and len(written) == 1:
            return part
        # In a document, "I" is its sender. One that has no "I" gains none by being simplified.
        turns_to_us = new & _WRITER and not said & _WRITER and _READER.intersection(written)
        offer = _OFFER.search(part.lower()) and not _COURTESY.search(original.lower())
        if (turns_to_us or offer) and not own & subject and _adds_only(part, parts, subject):
            return part
    return None


def _adds_only(part: str, parts: list[str], subject: set[str]) -> bool:
    """Whether the other parts keep enough of the original for this one to be an extra."""
    kept = _subject(" ".join(other for other in parts if other is not part)) & subject
    return len(kept) >= MAX_SUBJECT_SHARE * len(subject)


def _second_version(original: str, answer: str) -> str | None:
    """Two items of a list each hold something of the original that the other lacks."""
    rows = _VERSIONS.split(answer)[:MAX_VERSIONS]
    if len(rows) < 2:
        return None
    subject = _subject(original)
    kept = [(row, _subject(row) & subject) for row in rows]
    in_all = set().union(*(found for _, found in kept))
    for (_, first), (row, second) in combinations(kept, 2):
        is_whole = min(len(first), len(second)) >= MIN_VERSION_OVERLAP * len(in_all)
        is_same = first <= second or second <= first
        if is_whole and is_same and len(first & second) >= MIN_VERSION_WORDS:
            return row
    return None
