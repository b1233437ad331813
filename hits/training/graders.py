"""Graders for the four kinds of test. They look for the technique, so no wording is the key."""

from collections.abc import Iterator

from Levenshtein import ratio

from corpus_text.sentences import split_sentences
from corpus_text.words import STOP_WORDS, words
from quality.checks.facts import check_facts
from quality.checks.garbage import check_garbage
from readability.word_difficulty import word_difficulty

# A free rewrite keeps few of the same words, so these only catch an answer about something else.
LEAST_SHARE_KEPT = 0.3
LEAST_LENGTH_SHARE = 0.5
LONGEST_SPLIT_SHARE = 0.8
# In a HIT a worker can overrule a warning. Here they cannot, so only the surest checks count.
SURE_CHECKS = {
    *("changed_number", "dropped_number", "added_number", "changed_unit"),
    *("negation", "obligation", "opposite", "lost_condition"),
}


def grade(kind: str, sentence: str, focus: str, answer: str) -> list[str]:
    """Return what the answer is missing; nothing means a pass. "Already simple" is the sentence."""
    if refusal := check_garbage(sentence, answer):
        return [refusal.message]
    if kind == "leave":
        if ratio(words(sentence), words(answer)) == 1:
            return []
        return ["This line is easy to read as it is. Tick “This line is already simple”."]
    if words(answer) == words(sentence) and kind != "split":
        return ["This line is not simple yet. Try to change it."]
    # What is left once the clause or the hard words are gone must still be there.
    core = sentence.replace(focus, "").replace(", ,", "") if kind == "clause" else sentence
    problems = list(_TECHNIQUES[kind](sentence, focus, answer))
    if _changed_facts(sentence, answer):
        problems += _changed_facts(core, answer)
    needed = _content(core) - _content(focus)
    kept = len(needed & _content(answer)) >= LEAST_SHARE_KEPT * len(needed)
    if not kept or len(words(answer)) < LEAST_LENGTH_SHARE * len(words(core)):
        problems.append("Too much of the meaning is gone. Say all that the line says.")
    return problems


def _changed_facts(original: str, answer: str) -> list[str]:
    return [found.message for found in check_facts(original, answer) if found.check in SURE_CHECKS]


def _content(text: str) -> set[str]:
    return {word.removesuffix("s") for word in words(text) if word not in STOP_WORDS}


def _simpler_words(sentence: str, focus: str, answer: str) -> Iterator[str]:
    hard, written = words(focus), words(answer)
    if left := [word for word in hard if any(w.startswith(word.rstrip("e")) for w in written)]:
        yield f"Find an easy word for: {', '.join(left)}."
    limit = max(map(word_difficulty, hard), default=1)
    new = [word for word in written if word not in words(sentence)]
    if harder := [word for word in new if word.isalpha() and word_difficulty(word) > limit]:
        yield f"Find an easy word for: {', '.join(harder)}."


def _split(sentence: str, focus: str, answer: str) -> Iterator[str]:
    lengths = [len(words(part)) for part in split_sentences(answer)]
    if len(lengths) < 2:
        yield "This is still one sentence. Use a period, then start the next one with a capital."
    elif max(lengths) > LONGEST_SPLIT_SHARE * len(words(sentence)):
        yield "One sentence is still long. Split it too."
    if len(lengths) > 1 and sum(lengths) < LONGEST_SPLIT_SHARE**2 * len(words(sentence)):
        yield "Part of the line is missing. Keep each idea, in its own sentence."


def _clause_moved(sentence: str, focus: str, answer: str) -> Iterator[str]:
    head, clause, tail = map(_content, sentence.partition(focus))
    for part in split_sentences(answer):
        written = [word.removesuffix("s") for word in words(part)]
        starts = [at for at, word in enumerate(written) if word in head]
        ends = [at for at, word in enumerate(written) if word in tail - clause]
        if starts and ends and len(clause & set(written[starts[0] : ends[0]])) > len(clause) / 3:
            yield f"The part “{focus}” is still in the middle. Move it or leave it out."
            return


_TECHNIQUES = {"words": _simpler_words, "split": _split, "clause": _clause_moved}
