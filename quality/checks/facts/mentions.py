"""Reads who acts in a line, and who is on the receiving end."""

from functools import lru_cache
from typing import NamedTuple

from corpus_text.forms import is_base_verb
from corpus_text.word_classes import Tag, word_class
from quality.checks.facts.passage import Passage

MODALS = ("must", "should", "may", "will", "not")
CLAUSE_OPENERS = ("break", "if", "when", "subordinate")
# After these a party is neither doing nor receiving: "a fee for tenants".
NEUTRAL = {"of", "for", "with", "about", "in", "on", "at", "as", "than", "between", "and", "or"}
READER = {"you", "we", "us"}


class Mention(NamedTuple):
    """`acts` is True for the party that acts, and False for the one on the receiving end.

    `verb` is the deed that it does or undergoes, where that is plain.
    """

    key: str
    text: str
    place: int
    acts: bool
    verb: str


@lru_cache(maxsize=512)
def find_mentions(line: Passage, any_person: bool = False) -> list[Mention]:
    """Return the mentions of known parties, or else of anything that may be a person."""
    places = line.marked("party")
    if any_person:
        opens_with_verb = line.is_order or line[line.opening].word.endswith("ing")
        verb = line.opening if opens_with_verb else None
        names = (p for p in line.marked("capital") if len(line[p].word) > 1 and p != verb)
        nouns = (place + 1 for place in line.marked("determiner") if not line[place + 2].content)
        places = sorted({*line.marked("person"), *names, *nouns})
    found = (_mention(line, place) for place in places if _is_party(line, place))
    return [mention for mention in found if mention]


def _is_party(line: Passage, place: int) -> bool:
    """Whether this is a known party, a name, or a noun like "the trustee"."""
    term, following = line[place], line[place + 1]
    if "possessive" in term.marks or following.party or following.marks & {"capital", "person"}:
        return term.word in READER
    is_noun = (
        "capital" in term.marks or "determiner" in line[place - 1].marks or term.word[-1] == "s"
    )
    return bool(term.party) or (term.content and is_noun)


def _mention(line: Passage, place: int) -> Mention | None:
    term = line[place]
    start = place
    if term.word not in READER:  # Step back over "the", or "the new".
        if line[start - 1].content and "determiner" in line[start - 2].marks:
            start -= 1
        start -= "determiner" in line[start - 1].marks
    lead = line[start - 1]
    if lead.word in ("by", "from") or (lead.word == "of" and "must" in line[start - 2].marks):
        acts = lead.word != "by" or "receive" not in line[start - 2].marks
        verbs = [t.deed for t in line.terms[line.clause_start(start) : start] if t.content]
        return Mention(term.key, term.text, place, acts, "".join(verbs[-1:]))
    is_subject = term.word != "us" and (
        not lead.marks.isdisjoint(CLAUSE_OPENERS)
        or term.word == "we"
        or (lead.word == "and" and line[start - 2].word == ",")
        or not line[place + 1].marks.isdisjoint(("may", "will", "should", "be"))
        or line[place + 1].word in ("must", "shall")
        or _has_verb_and_object(line, place)
    )
    if is_subject:
        return _subject(line, place)
    if lead.word in NEUTRAL or (line[place + 1].word == "to" and not lead.marks.isdisjoint(MODALS)):
        return None
    if "receive" in lead.marks and "person" not in term.marks and term.word not in READER:
        return None  # What is received is no party: "buy a permit".
    return Mention(term.key, term.text, place, "receive" in lead.marks, "")


def _has_verb_and_object(line: Passage, place: int) -> bool:
    """Whether a party leads a clause that nothing opens: "it shows the bank owes you $5"."""
    verb, target, following = (line[place + step] for step in (1, 2, 3))
    if not verb.content:
        return False
    if line[place].word == "you":
        return is_base_verb(verb.word) and target.word in ("the", "us")
    is_target_a_subject = following.content and following.word.isalpha()  # "The bank fees you pay"
    return verb.word.endswith("s") and target.word in ("you", "us") and not is_target_a_subject


def _subject(line: Passage, place: int) -> Mention | None:
    term = line[place]
    passive = False
    for verb in line.terms[place + 1 : line.clause_end(place)]:
        if verb.word.startswith("liable"):
            return Mention(term.key, term.text, place, True, verb.deed)
        if verb.party:
            return None  # "We need you to ..."
        if verb.content or "receive" in verb.marks:
            if passive and not (
                "participle" in verb.marks or word_class(verb.word) == Tag.PARTICIPLE
            ):
                return None  # "The tenant is a student" has no one on the receiving end.
            acts = passive == ("receive" in verb.marks)
            return Mention(term.key, term.text, place, acts, verb.deed)
        passive = "be" in verb.marks or (passive and "must" not in verb.marks)
    return None
