"""Clauses joined by "and", "but", "yet", "so" or a semicolon. Alternatives ("or") stay whole."""

import re
from collections.abc import Iterator

from corpus_text.words import word_set
from simplify.sentences.constructions import Construction, Suggestion
from simplify.sentences.grammar import (
    FINITE_TAGS,
    Doc,
    Token,
    auxiliaries,
    can_be_verb,
    children,
    has_modal,
    is_clause,
    is_imperative,
    length,
    phrase,
    root_of,
    subject_of,
    tensed,
)
from simplify.sentences.scope import CONDITION, REPORT, TIME_LIMIT, may_share_term, opens_with_term
from simplify.sentences.shared_subject import (
    MIN_PREDICATE_WORDS,
    is_plain_pair,
    opening_of,
    predicates_stand_alone,
    setting_of,
    shared_words,
    with_subject,
)
from simplify.sentences.wording import as_sentence

CONNECTIVES = {"and": "", "but": "But", "yet": "Yet", "so": "So,"}
TAKES_A_CLAUSE = frozenset({"mean", "ensure", "sure", "know", "hope", "show", "feel", "expect"})
_OUTCOMES = word_set("get receive win earn save enjoy avoid lose risk face")
_NOUN_PHRASE = r"(?:(?:DT|PRP\$) )?(?:(?:RBS|JJS?|CD|HYPH|POS|NNP?S?) ){0,5}NNP?S? "
# A lone noun is more likely the end of a pair, as in "England and Wales are".
_SIMPLE_SUBJECT = re.compile(
    rf"(?!NN\w* (?!NN))(?:PRP |EX |DT |{_NOUN_PHRASE}(?:IN {_NOUN_PHRASE})?)(?:RB )?"
)
# After these, a conjunction belongs to a clause that is still open.
_BOUND = re.compile(r"not only|\w{4}, however, ", re.I)
_DEPENDENT_OPENING = re.compile(r"(?:or|nor|provided|except|unless|then|that|which)\b", re.I)


def split_coordination(doc: Doc) -> Iterator[Suggestion]:
    if _is_misread_as_order(root_of(doc)):
        return
    for token in doc[1:-1]:
        if token.text == ";":
            yield from _at_semicolon(token)
        elif token.lower_ == "so" and token.nbor(-1).text == ",":
            yield from _at_so(token)
        elif token.lower_ == "for" and token.nbor(-1).text == "," and token.dep_ == "mark":
            yield from _at_for(token)
        elif token.text in (",", "–", "—") and token.nbor(-1).lower_ != "however":
            yield from _at_comma(token)
        elif token.dep_ == "cc" and token.lower_ in CONNECTIVES:
            yield from _at_conjunction(token)


def _is_misread_as_order(root: Token) -> bool:
    """Return True if "sign" is taken to head "We check it, sign it and send it"."""
    follows_clause = any(verb.i < root.i and is_clause(verb) for verb in children(root, "ccomp"))
    return (
        is_imperative(root) and follows_clause and bool(root.conjuncts) and ";" not in root.doc.text
    )


def _suggest(first: Doc, *second: str, safe: bool) -> Suggestion:
    sentences = (as_sentence(first.text), as_sentence(*second))
    return Suggestion(Construction.COORDINATION, sentences, safe)


def _main_verb(span: Doc) -> Token | None:
    """Return the verb that would head the span if it stood alone."""
    for token in span:
        is_top = token.dep_ == "ROOT" or not span.start <= token.head.i < span.end
        if is_top and (is_clause(token) or is_imperative(token)) and not children(token, "mark"):
            return token
    return None


def _may_reach_across(first: Doc) -> bool:
    """Return True if a condition or a report in the first half may also cover the second."""
    verb = _main_verb(first)
    opening = first.doc[: verb.i] if verb else first
    return bool(CONDITION.search(opening.text) or REPORT.search(first.text) or ":" in first.text)


def _at_semicolon(semicolon: Token) -> Iterator[Suggestion]:
    doc = semicolon.doc
    first, second = doc[: semicolon.i], doc[semicolon.i + 1 :]
    stands_apart = second[0].lower_ in ("however", "if") and not REPORT.search(first.text)
    if (_may_reach_across(first) and not stands_apart) or _DEPENDENT_OPENING.match(second.text):
        return
    if re.search(r"; (?:or|nor)\b", doc.text) or not (_main_verb(first) and _main_verb(second)):
        return
    is_list = doc.text.count(";") > 1 or (
        second[0].lower_ == "and" and not is_imperative(_main_verb(first))
    )
    if is_imperative(_main_verb(second)) and is_list:
        return  # Of verbs with one subject: "the right to copy it; show it; and share it".
    connective = CONNECTIVES.get(second[0].lower_)
    rest = second.text if connective is None else second[1:].text
    yield _suggest(
        first,
        connective or "",
        rest,
        safe=doc.text.count(";") == 1
        and not (_may_reach_across(first) or opens_with_term(first.text)),
    )


def _at_so(so: Token) -> Iterator[Suggestion]:
    first, second = so.doc[: so.i], so.doc[so.i + 1 :]
    verb = _main_verb(first)
    if not verb or _may_reach_across(first) or second[0].lower_ in ("that", "as", "long", "far"):
        return
    if so.head.pos_ in ("VERB", "AUX"):
        # "Sign it, so we can pay you" gives a purpose, not a result.
        connective = "This is so" if is_imperative(verb) else "So,"
        is_duty = is_imperative(verb) or has_modal(verb)
        may_be_purpose = is_duty or tensed(so.head).lower_ in ("can", "could", "ca")
        yield _suggest(first, connective, second.text, safe=not may_be_purpose)


def _at_for(word: Token) -> Iterator[Suggestion]:
    first, second = word.doc[: word.i], word.doc[word.i + 1 :]
    if is_clause(word.head) and _main_verb(first) and not _may_reach_across(first):
        yield _suggest(first, "This is because", second.text, safe=False)


def _at_comma(comma: Token) -> Iterator[Suggestion]:
    """Split two sentences that only a comma or a dash joins, or the first verb from a list."""
    doc, root = comma.doc, root_of(comma.doc)
    first, second = doc[: comma.i], doc[comma.i + 1 :]
    is_list_open = comma.text == "," and not any(word.tag_[0] == "W" for word in first)
    for verb in filter(can_be_verb, children(root, "conj")[:1]):
        if is_list_open and phrase(verb).start == second.start and children(verb, "cc"):
            yield from _between_verbs(root, verb, first, second, "and")
    opener = _main_verb(first)
    if opener is None or not _hangs_from_second(opener, second):
        return
    if any(map(_opens_second_clause, first)) or re.search(r", (?:and|but|so) ", first.text):
        return
    is_whole = (
        opener.dep_ == "ccomp" and phrase(opener).end == comma.i and root == _main_verb(second)
    )
    is_whole = is_whole and first[-1].dep_ != "amod" and not _opens_with_degree(second)
    if not is_whole or length(second) <= MIN_PREDICATE_WORDS or _may_reach_across(first):
        return
    if second[0].lower_ not in CONNECTIVES and not _DEPENDENT_OPENING.match(second.text):
        yield _suggest(first, second.text, safe=False)


def _hangs_from_second(verb: Token | None, second: Doc) -> bool:
    """Parsers often hang the first of two sentences from the second, as if it were quoted."""
    return (
        verb is not None
        and verb.dep_ in ("ccomp", "advcl")
        and verb.head == root_of(verb.doc)
        and verb.head in second
    )


def _opens_second_clause(word: Token) -> bool:
    """Return True for "and" in "... and, as demand grew, it rose" or "... and of these, half"."""
    doc, root = word.doc, root_of(word.doc)
    subject = subject_of(root)
    if word.dep_ != "cc" or subject is None or subject.left_edge.i <= word.i:
        return False
    lead = doc[word.i + 1 : subject.left_edge.i]
    return not lead or lead[0].pos_ in ("PUNCT", "ADP", "SCONJ")


def _opens_with_degree(span: Doc) -> bool:
    """Return True for the second half of "The sooner you pay, the less it costs"."""
    return any(word.tag_ in ("JJR", "RBR") for word in span[:2])


def _at_conjunction(conjunction: Token) -> Iterator[Suggestion]:
    doc, head = conjunction.doc, conjunction.head
    first, second = doc[: conjunction.i], doc[conjunction.i + 1 :]
    verb = next((word for word in children(head, "conj") if word.i > conjunction.i), None)
    if first[-1].text == ";" or second[0].text == "/" or _BOUND.search(first.text):
        return
    if second[0].lower_ in ("which", "who", "whose"):
        return
    if verb is not None and verb.pos_ in ("VERB", "AUX") and _is_main(head):
        yield from _between_verbs(head, verb, first, second, conjunction.lower_)
    elif _look_like_clauses(first, second, conjunction.lower_) or (
        _hangs_from_second(_main_verb(first), second)
        and _opens_second_clause(conjunction)
        and not (_may_reach_across(first) or CONDITION.search(doc.text))
    ):
        yield _suggest(first, CONNECTIVES[conjunction.lower_], second.text, safe=False)


def _is_main(verb: Token) -> bool:
    return verb.dep_ == "ROOT" or root_of(verb.doc) in verb.conjuncts


def _look_like_clauses(first: Doc, second: Doc, conjunction: str) -> bool:
    """Find "We have a kitchen and our chef cooks" by its tags, as parsers often miss the join."""
    verbs = [word for word in first if word.tag_ in FINITE_TAGS]
    verb = next((word for word in second if word.tag_ in FINITE_TAGS), None)
    if len(verbs) != 1 or verb is None or _may_reach_across(first):
        return False
    if first[-2:][0].dep_ == "cc":
        return False  # In "after the riot and meetings and marches were held", which "and"?
    subject = first.doc[second.start : verb.i]
    tags = "".join(f"{word.tag_} " for word in subject)
    lacks_subject = verb.pos_ == "AUX" and verb.head.dep_ == "conj" and not subject_of(verb.head)
    return (
        not CONDITION.search(first.doc.text if conjunction == "and" else first.text)
        and not any(word.lemma_ in TAKES_A_CLAUSE or word.tag_[0] == "W" for word in first)
        and not any(word.lower_ == "that" or word.dep_ == "mark" for word in first)
        and not TIME_LIMIT.search(first.doc[: verbs[0].i].text)
        and (_SIMPLE_SUBJECT.fullmatch(tags) is not None or (tags == "NNS " and lacks_subject))
        and (verb.tag_ != "VBD" or verb.lemma_ in ("be", "have") or subject[0].pos_ == "PRON")
        and (verb.tag_ != "VBP" or verb.pos_ == "AUX" or subject[0].pos_ in ("PRON", "DET"))
    )


def _between_verbs(
    head: Token, verb: Token, first: Doc, second: Doc, conjunction: str
) -> Iterator[Suggestion]:
    doc, root = head.doc, root_of(head.doc)
    joined = [root, *root.conjuncts]
    if verb.pos_ not in ("VERB", "AUX") or are_bound_together(joined):
        return
    has_comma = "," in doc[first.end - 1 : second.start].text
    contrasts = conjunction != "and"
    opening = opening_of(root)
    if _may_reach_across(first) or TIME_LIMIT.search(opening.text):
        return
    # In "A and B if C", and in "A if B and C", the condition may hold for both.
    is_apart = is_clause(verb) and (has_comma or differ_in_mood(head, verb, second))
    if CONDITION.search(second.text) and not (contrasts or is_apart):
        return
    if CONDITION.search(first.text) and not contrasts:
        return

    # The second verb may belong to a clause inside the first half, whatever the parser says.
    has_inner_clause = any(word not in joined and _heads_clause(word) for word in first)
    safe = (
        head == root
        and length(opening) <= 1
        and not (CONDITION.search(doc.text) or TIME_LIMIT.search(second.text))
        and (contrasts or not _may_be_one_thought(head, verb, first, second))
        and (not has_inner_clause or (has_comma and contrasts))
    )
    connective = CONNECTIVES[conjunction]
    if is_clause(verb):
        # "Pay late and we charge a fee" is a condition.
        if (contrasts or not is_imperative(head)) and (has_comma or not may_be_participle(verb)):
            starts_cleanly = phrase(verb).start == second.start
            yield _suggest(first, connective, second.text, safe=safe and starts_cleanly)
    elif head == root and subject_of(verb) is None:
        restored = shared_words(head, verb, first, contrasts)
        if restored is not None and predicates_stand_alone(head, verb, first, second):
            setting = "" if contrasts else setting_of(head)
            rest = with_subject(restored, second, verb)
            safe = safe and is_plain_pair(head, verb, first)
            yield _suggest(first, connective, setting, *rest, safe=safe)


def _may_be_one_thought(head: Token, verb: Token, first: Doc, second: Doc) -> bool:
    """Return True if both verbs may share an ending, or the second may depend on the first."""
    is_duty = has_modal(head) or is_imperative(head)
    # "You can pay the fine and avoid a hearing", or "Sign up and get a gift".
    is_offer = tensed(head).lower_ in ("may", "can", "could") or verb.lemma_ in _OUTCOMES
    return (
        (is_duty and is_offer and not is_clause(verb))
        or "because" in second.text
        or may_share_term(first.text, second.text, is_duty=is_duty)
    )


def differ_in_mood(head: Token, verb: Token, second: Doc) -> bool:
    """A plain fact does not share the condition of "it will be sold subject to the lease"."""
    is_fact = is_clause(head) and not has_modal(head)
    return is_fact and has_modal(verb) and not re.search(r"\b(?:if|unless)\b", second.text)


def may_be_participle(verb: Token) -> bool:
    """Return True for "passed" in "traced to Tudor times and laws passed by Henry"."""
    subject = subject_of(verb)
    return (
        verb.tag_ == "VBD"
        and verb.lemma_ != "be"
        and not (auxiliaries(verb) or children(verb, "dobj", "attr", "acomp", "ccomp"))
        and (subject is not None and subject.pos_ == "NOUN")
    )


def are_bound_together(verbs: list[Token]) -> bool:
    """Return True for alternatives, and for "both ... and" or "not only ... but"."""
    return any(
        word.dep_ == "preconj" or word.lower_ in ("or", "nor", "and/or", "rather", "than")
        for verb in verbs
        for word in children(verb, "cc", "preconj")
    )


def _heads_clause(word: Token) -> bool:
    return word.pos_ in ("VERB", "AUX") and word.dep_ in ("ccomp", "relcl", "advcl", "pcomp", "acl")
