"""Graders for the four kinds of test. They look for the technique, so no wording is the key."""

import re
from collections.abc import Iterator

from corpus_text.english import english_words
from corpus_text.forms import stem
from corpus_text.sentences import split_sentences
from corpus_text.words import WORD, words
from hits.training.ideas import content, lost_ideas, undo_paraphrases
from quality.checks.facts import suspect_facts
from quality.checks.finding import quote
from quality.checks.garbage import check_garbage
from quality.checks.grammar import check_grammar
from readability.word_difficulty import word_difficulty

LONGEST_SPLIT_SHARE = 0.8
# In a HIT a worker can overrule a warning. Here they cannot, so only the surest checks count.
SURE_CHECKS = {
    *("changed_number", "dropped_number", "added_number", "changed_unit"),
    *("negation", "obligation", "opposite", "lost_condition"),
}
NO_SPACE = re.compile(r"[a-z]\.[A-Z]")
# A period was put in, and nothing was rewritten.
CUT_OFF = re.compile(r"\b(?:(?:but|and) \w+ (?:can|must|may|will)|but|and|the|an?)\W*$")
RELATIVES = {"which", "that", "who", "whose"}


def grade(kind: str, sentence: str, focus: str, answer: str) -> list[str]:
    """Return what the answer is missing; nothing means a pass. "Already simple" is the sentence."""
    if refusal := check_garbage(sentence, answer):
        return [refusal.message]
    if kind == "leave":
        if words(answer) == words(sentence):
            return []
        return ["This line is easy to read as it is. Tick “This line is already simple”."]
    if words(answer) == words(sentence) and kind != "split":
        return ["This line is not simple yet. Try to change it."]
    problems = list(_TECHNIQUES[kind](sentence, focus, answer))
    rest, stated = _without_focus(kind, sentence, focus), undo_paraphrases(sentence, answer)
    if _changed_facts(sentence, stated):  # A fact that was in the clause may go with it.
        problems += _changed_facts(rest if kind == "clause" else sentence, stated)
    if lost := lost_ideas(sentence, rest, stated):
        problems.append(_why_lost(lost, sentence, answer))
    if not problems and (slip := check_grammar(sentence, answer)):
        problems.append(slip.message)
    return problems


def _without_focus(kind: str, sentence: str, focus: str) -> str:
    if kind == "clause":
        return sentence.replace(focus, "").replace(", ,", "")
    return WORD.sub(lambda word: "…" if word[0].lower() in words(focus) else word[0], sentence)


def _why_lost(lost: list[str], sentence: str, answer: str) -> str:
    new = [word for word in words(answer) if word.isalpha() and word not in words(sentence)]
    if misspelt := [word for word in new if word not in english_words()]:
        return f"Check the spelling of {quote(misspelt)}."
    return f"We cannot find the meaning of {quote(lost)}. Say it in easy words."


def _changed_facts(original: str, answer: str) -> list[str]:
    if "?" not in original:  # "Need to return a book?" only leads in, and states no duty.
        answer = " ".join(part for part in split_sentences(answer) if not part.endswith("?"))
    suspected = suspect_facts(original, answer)
    return [found.message for found in suspected if found.check in SURE_CHECKS]


def _simpler_words(sentence: str, focus: str, answer: str) -> Iterator[str]:
    hard = words(focus)
    new = [word for word in words(answer) if word not in words(sentence)]
    limit = max(map(word_difficulty, hard), default=1)
    left = [word for word in hard if stem(word) in content(answer)]
    left += [word for word in new if word in english_words() and word_difficulty(word) > limit]
    if left:
        yield f"Find an easy word for {quote(left)}."
    elif not new:
        yield "Do not just cut the hard words. Put easy ones in their place."


def _split(sentence: str, focus: str, answer: str) -> Iterator[str]:
    parts = split_sentences(answer)
    if len(parts) < 2 and NO_SPACE.search(answer):
        yield "Put a space after each period."
    elif len(parts) < 2:
        yield "This is still one sentence. End each idea with a period."
    elif max(len(words(part)) for part in parts) > LONGEST_SPLIT_SHARE * len(words(sentence)):
        yield "One sentence is still long. Split it too."
    elif broken := [part for part in parts if _is_cut_off(part, sentence)]:
        yield f"Each sentence must make sense by itself. Check {quote(broken[:1])}."


def _is_cut_off(part: str, sentence: str) -> bool:
    """Whether a part is one word, or stops in mid-phrase where the sentence went on."""
    written = words(part)
    if len(written) < 2 or CUT_OFF.search(part):
        return True
    return not content(written[-1]) and f"{' '.join(written[-3:])} " in sentence.lower()


def _clause_moved(sentence: str, focus: str, answer: str) -> Iterator[str]:
    head, clause, tail = map(content, sentence.partition(focus))
    for part in split_sentences(answer):
        written = list(map(stem, words(part)))
        start = next((at for at, word in enumerate(written) if word in head), None)
        end = next((at for at, word in enumerate(written) if word in tail - clause), None)
        if start is None or end is None:
            continue
        middle = set(written[start:end])
        # "The lot was paved and costs $5" has two main verbs, so nothing interrupts it.
        is_aside = len(clause & middle) > len(clause) / 3 and not middle & {"and", "but"}
        if is_aside or RELATIVES.intersection(written[start : end - 1]):
            yield "An extra part is still in the middle. Move it or leave it out."
            return


_TECHNIQUES = {"words": _simpler_words, "split": _split, "clause": _clause_moved}
