"""Flipped negation, and words turned into their opposites.

They are checked together because two flips cancel: "not more than 6" is "at most 6".
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from corpus_text.english import english_words
from corpus_text.forms import stem
from corpus_text.qualifiers import NEGATIVE_PREFIXES
from quality.checks.facts.messages import changed, dropped, invented
from quality.checks.facts.opposites import find_opposite
from quality.checks.facts.passage import REACH, Passage, Term
from quality.checks.finding import Finding

# Many words only look negative ("inform", "display"), so the weaker prefixes need these endings.
ADJECTIVE_ENDINGS = ("ble", "ate", "ete", "ent", "ive", "al", "id", "ect", "er", "ly", "ar", "ee")
FIRM_PREFIXED = re.compile(r"un.*|i[nmlr].*(?:ble|id|ect|ete|ate|ive|al)")
NOT_PREFIXED = ("disclos", "display", "discover", "discount", "discharg", "dispos", "disease")
CONDITIONAL = ("without", "unless")
AUXILIARIES = ("be", "present", "must", "may", "will", "should")
ADVICE = "That may flip the meaning."


class Negation(NamedTuple):
    """`head` is the word that is denied, and `scope` all that the denial may reach."""

    place: int
    head: str
    scope: frozenset[str]
    mild: bool
    prefixed: bool = False
    doubled: bool = False  # It denies a word that is negative itself: "will not stop".
    excuses: bool = False  # It denies a duty: "is not required".


def check_polarity(original: Passage, rewrite: Passage) -> Iterator[Finding]:
    before, after = _negations(original, rewrite), _negations(rewrite, original)
    lost, new = _differences(original, before, rewrite, after) if before or after else ([], [])
    if flip := find_opposite(original, rewrite):
        was, now = flip
        if _is_denied(original, lost, was) == _is_denied(rewrite, new, now):
            advice = "These do not mean the same."
            yield changed("opposite", [original[was].text], [rewrite[now].text], advice)
    elif finding := _flipped_negation(original, lost, rewrite, new):
        yield finding
    elif original.has("takes_away") and (word := _lost_refusal(original, rewrite)):
        yield dropped("negation", [word], ADVICE)


def _lost_refusal(original: Passage, rewrite: Passage) -> str:
    """Find a "suspended" or a "denied" for which the rewrite has nothing negative."""
    refusals = original.new("takes_away", rewrite)
    if not refusals or original.is_story or not (original.is_rule or rewrite.is_rule):
        return ""
    if any(rewrite.new(mark, original) for mark in ("not", "stands_for_not", "ending")):
        return ""
    return "" if any(n.prefixed for n in _negations(rewrite, original)) else refusals[0].text


def _differences(
    original: Passage, before: list[Negation], rewrite: Passage, after: list[Negation]
) -> tuple[list[Negation], list[Negation]]:
    """Return the denials that were lost, and those that are new."""
    # The "not" that spells out "unused" cannot also answer for another.
    if spelt_out := _spelt_out(before, after) | _spelt_out(after, before):
        before, after = ([n for n in side if n.head not in spelt_out] for side in (before, after))
    # Nor can a "without" that both have answer for a "not".
    for word in CONDITIONAL:
        if word in original.words and word in rewrite.words:
            before = [n for n in before if original[n.place].word != word]
            after = [n for n in after if rewrite[n.place].word != word]
    return _unanswered(before, after, rewrite), _unanswered(after, before, original)


def _spelt_out(own: list[Negation], others: list[Negation]) -> set[str]:
    return {n.head for n in own if n.prefixed} & {n.head for n in others}


def _is_denied(line: Passage, denials: list[Negation], place: int) -> bool:
    """Whether a word follows a "not", or shares its clause with another of these denials."""
    clause = range(line.clause_start(place), line.clause_end(place))
    is_in_reach = any(denial.place in clause and denial.place != place for denial in denials)
    return is_in_reach or line[place - 1].word in ("not", "never", "don't", "cannot", "can't")


def _flipped_negation(
    original: Passage, lost: list[Negation], rewrite: Passage, new: list[Negation]
) -> Finding | None:
    if lost and new:
        # Each has a denial of its own. That is a paraphrase, unless one moved to other words.
        if lost[0].head in rewrite.content and new[0].head in original.content:
            was, now = _quote(original, lost[0]), _quote(rewrite, new[0])
            return changed("negation", [was], [now], ADVICE)
    elif lost:
        if not _is_put_another_way(lost[0], original, rewrite):
            return dropped("negation", [_quote(original, lost[0])], ADVICE)
    elif new:
        excuses = (_denies_opposite, _is_put_another_way)
        if not any(excuse(new[0], rewrite, original) for excuse in excuses):
            return invented("negation", [_quote(rewrite, new[0])], ADVICE)
    return None


def _quote(line: Passage, negation: Negation) -> str:
    place = negation.place
    if "not" not in line[place].marks:
        return line[place].text
    end = line.clause_end(place)
    return line.text(place if end > place + 1 else line.clause_start(place), min(end, place + 4))


@lru_cache(maxsize=2**16)
def _positive(word: str) -> str:
    """Return the stem that a word such as "unpaid" denies, or "" if it denies nothing."""
    prefix = next(filter(word.startswith, NEGATIVE_PREFIXES), "")
    if word.startswith(NOT_PREFIXED):
        return ""
    if word.endswith("less"):
        root = word.removesuffix("less")
    elif prefix in ("non", "un", "dis") or word.endswith(ADJECTIVE_ENDINGS):
        root = word.removeprefix(prefix)
    else:
        return ""
    return stem(root) if len(root) > 3 and root in english_words() else ""


def _negations(line: Passage, other: Passage) -> list[Negation]:
    found = []
    for place in line.marked("not"):
        term = line[place]
        if term.word == "no" and line[place + 1].word == "." and "digits" in line[place + 2].marks:
            continue  # "No. 5"
        if "not" in line[place + 1].marks or "not" in line[place - 1].marks:
            continue  # "Not excluded"
        following, preceding = line.following(place), line.preceding(place)
        # "Fees are waived for students" denies the fees, and not the students.
        if preceding and "participle" in term.marks and line[place + 1].word in ("for", "in", "on"):
            head = preceding[-1]
        else:
            head = following[0] if following else preceding[-1] if preceding else ""
        # "Smoking is prohibited" denies what comes before it, and "unless" only what follows.
        looks_back = "if" not in term.marks and term.word != "without"
        scope = frozenset(following + preceding if looks_back else following)
        mild = "mild" in term.marks and not _matters_here(line, place, head in other.content)
        soft = (line.terms[p].key for p in line.marked("stands_for_not") if p > place)
        excuses = "must" in line[place + 1].marks
        found.append(Negation(place, head, scope, mild, doubled=head in soft, excuses=excuses))
    for place in line.marked("affixed"):
        term = line[place]
        if term.content and term.key not in other.content and (root := _positive(term.word)):
            scope = frozenset([root, *line.preceding(place), *line.following(place)])
            # "It is unsafe" says no as firmly as "it is not safe". "Unsafe roads" may not.
            states = term.word.startswith("non") or (
                "be" in line[place - 1].marks and FIRM_PREFIXED.fullmatch(term.word)
            )
            root_is_new = root in other.content and root not in line.content
            firm = root_is_new or (bool(states) and not line.is_story)
            found.append(Negation(place, root, scope, not firm, prefixed=True))
    return found


def _unanswered(own: list[Negation], others: list[Negation], other: Passage) -> list[Negation]:
    """Return the firm denials that have no counterpart in the other passage."""
    if not own:
        return []
    reached = {key for negation in others for key in (negation.head, *negation.scope)}
    # A denial of other words may be the same one, reworded.
    spare = Counter(n.head for n in others) - Counter(n.head for n in own)
    has_firm_spare = any(n.head in spare and not n.mild for n in others)
    heads = {negation.head for negation in others}
    also_excuses = any(negation.excuses for negation in others)

    def is_answered(denial: Negation) -> bool:
        if denial.excuses and also_excuses:
            return True
        if denial.head in other.content:
            return denial.head in reached
        return denial.head in heads or (has_firm_spare if denial.doubled else bool(spare))

    return [negation for negation in own if not (negation.mild or is_answered(negation))]


def _matters_here(line: Passage, place: int, head_is_kept: bool) -> bool:
    """Whether a mild denial is firm here: in "avoid alcohol", but not in "to avoid a fee"."""
    word, before = line[place].word, line[place - 1]
    if word == "avoid":
        return line.starts_sentence(place) or not before.marks.isdisjoint(("must", "should"))
    if word.startswith("fail"):
        return not line.is_story
    if word == "for free":
        return True
    if word in ("waived", "banned", "barred", "illegal"):
        return "be" in before.marks and not line.is_story
    return head_is_kept and word != "nor" and not word.startswith("avoid")


def _denies_opposite(denial: Negation, rewrite: Passage, original: Passage) -> bool:
    """Whether this is likely "is not current" for "is outdated". A rule gets no such credit."""
    if original.is_rule or rewrite.is_rule or "be" not in rewrite[denial.place - 1].marks:
        return False
    return denial.head not in original.content and bool(original.content - rewrite.content)


def _is_turned_into_duty(line: Passage, other: Passage) -> bool:
    """Whether two denials went together: "no entry unless you pay" is "you must pay to enter"."""
    is_double = any(line[place].word not in CONDITIONAL for place in line.marked("not"))
    has_new_only = any(term.word.startswith("only") for term in other.new("stands_for_not", line))
    has_new_duty = any(len(other.marked(m)) > len(line.marked(m)) for m in ("must", "sequence"))
    return is_double and (has_new_duty or has_new_only) and not other.marked("not")


def _denies_main_verb(line: Passage, place: int) -> bool:
    """Whether this is the "is not" or "cannot" of a line that has no condition."""
    is_finite = "'" in line[place].word or not line[place - 1].marks.isdisjoint(AUXILIARIES)
    return is_finite and not (line.marked("if") or line.marked("when"))


def _is_in_condition(line: Passage, term: Term) -> bool:
    start = line.clause_start(line.terms.index(term))
    return line[start].word == "if" or line[start - 1].word == "because"


def _is_put_another_way(denial: Negation, line: Passage, other: Passage) -> bool:
    """Whether the other passage says no without a "not", or this one says it twice."""
    # One soft word may only have replaced another: "unattended" and "alone".
    soft = line.new("stands_for_not", other)
    replaced = len(soft) + sum(
        n.mild and line[n.place].word not in other.words for n in _negations(line, other)
    )
    other_soft = other.new("stands_for_not", line)
    if _denies_main_verb(line, denial.place):
        other_soft = [term for term in other_soft[:REACH] if not _is_in_condition(other, term)]
    other_mild = sum(
        n.mild and n.head not in line.content and other[n.place].word not in line.words
        for n in _negations(other, line)
    )
    if len(other_soft) > replaced or other_mild > len(soft):
        return True
    if "off" in other.words - line.words and other.words & {"keep", "stay"}:
        return True
    if "exception" in line[denial.place].marks and (
        other.words & {"but", "however", "only"} or "or" in other.words - line.words
    ):
        return True
    if line.words & {"unless", "without", "until"} and _is_turned_into_duty(line, other):
        return True
    if "limit" in other.content - line.content and line.marked("opposites"):
        return True  # "The limit is 20" is "you cannot go over 20".
    following = line[denial.place + 1]
    if denial.head not in other.content:
        if "must" in following.marks and other.new("may", line):
            return True  # "You need not fast" is "you can eat".
        compares = "than" in line.words  # "No longer than 8" is not "must be 8 or longer".
        if "forbid" in line[denial.place].marks and other.new("must", line) and not compares:
            return True  # "You cannot walk in" is "you need an appointment".
    # "Do not stop" is "continue".
    return len(soft) > len(other_soft) + other_mild and any(
        term.key == denial.head for term in soft
    )
