"""A closing relative clause with no comma, where it describes something just brought in.

One that picks out members of a class ("We help tenants who ...") stays whole.
"""

import re
from collections.abc import Iterator

from corpus_text.words import word_set
from simplify.sentences.constructions import Construction, Suggestion
from simplify.sentences.grammar import (
    FINITE_TAGS,
    Doc,
    Token,
    children,
    has_modal,
    in_full,
    is_clause,
    is_plural,
    phrase,
    root_of,
    subject_of,
    tensed,
)
from simplify.sentences.mentions import AMOUNTS, demonstrative, is_indefinite, second_mention
from simplify.sentences.parsing import parse_all
from simplify.sentences.relatives import TIME_LINKS, agrees, is_name
from simplify.sentences.scope import QUANTIFIER, governs_what_follows
from simplify.sentences.wording import as_sentence

_LEAST_MAIN_WORDS = 4
_NOUNS = ("NOUN", "PROPN")
# "We employ nurses who ..." says that some exist. "We help tenants who ..." sets a rule.
_PRESENTING = word_set(
    "be have provide employ run offer contain produce publish develop divide give set "
    "create receive identify describe list"
)
_DEMANDING = word_set("need require want mean seek look prefer recommend")
_VAGUE_NOUNS = AMOUNTS | word_set("way thing time extent manner")
# These add a remark, even where the writer has left out the comma.
_REMARKS = ("which includes", "which means", "which aims", "which results")
_SOME = re.compile(r"\b(?:a few|some|several|many)\b")
_MAIN_CLAUSE_RESUMES = re.compile(r":|; (?:and|or) |, (?:but|so) | [–—] ")


def split_descriptions(doc: Doc) -> Iterator[Suggestion]:
    for opener in filter(_opens_relative, doc[_LEAST_MAIN_WORDS:-3]):
        first, clause = doc[: opener.i], doc[opener.i :]
        if _last_word(first).pos_ not in _NOUNS or governs_what_follows(first.text):
            continue
        if not _runs_to_the_end(clause):
            continue
        [left] = parse_all([as_sentence(first.text)]).values()
        if is_clause(root_of(left)) and (rest := _as_statement(left, clause)):
            yield Suggestion(Construction.RELATIVE, (left.text, as_sentence(rest)), safe=False)
            return


def _opens_relative(word: Token) -> bool:
    if word.pos_ == "ADP":
        return word.nbor().lower_ == "which"
    is_before_verb = word.nbor().tag_ in FINITE_TAGS
    return word.lower_ in ("which", "who", "that") and (word.tag_[0] == "W" or is_before_verb)


def _last_word(text: Doc) -> Token:
    """Look past a closing quotation mark or full stop, but not past a comma."""
    return next((word for word in reversed(text) if word.text not in ".’”'\""), text[0])


def _runs_to_the_end(clause: Doc) -> bool:
    """Return False if the main clause may go on after the relative one."""
    joint = next(
        (word.i for word in clause[:-1] if word.text == "," and word.nbor().dep_ == "cc"),
        clause.end,
    )
    has_later_verb = any(word.tag_ in FINITE_TAGS for word in clause.doc[joint:])
    is_joined = any(verb in clause for verb in root_of(clause.doc).conjuncts)
    return not (has_later_verb or is_joined or _MAIN_CLAUSE_RESUMES.search(clause.text))


def _as_statement(left: Doc, clause: Doc) -> str | None:
    """Put the noun where "that" stood for it: as the subject, or after the verb."""
    doc, opener = clause.doc, clause[0]
    if link := TIME_LINKS.get(clause[:3].text):
        return f"{link} {clause[3:].text}"
    if opener.pos_ == "ADP":
        name = _name_for(_closing_nouns(left), opener) if opener.lower_ in ("in", "under") else None
        return name and f"{opener.text} {name}, {clause[2:].text}"
    following = next((word for word in clause[1:] if word.pos_ != "ADV"), opener)
    if following.tag_ in FINITE_TAGS:
        nouns = [noun for noun in _closing_nouns(left) if agrees(noun, following)]
        name = _name_for(nouns, opener)
        if name is None and clause[:2].text in _REMARKS and not _sets_a_rule(root_of(left)):
            name = "this"
        return name and f"{name} {clause[1:].text}"
    verb = _verb_without_object(opener)
    if verb is None or (name := _name_for(_closing_nouns(left), opener)) is None:
        return None
    return f"{doc[opener.i + 1 : verb.i + 1].text} {name} {doc[verb.i + 1 :].text}"


def _closing_nouns(left: Doc) -> list[Token]:
    """Return the nouns that the clause may describe, nearest first."""
    last = _last_word(left)
    return [word for word in (last, *last.ancestors) if word.pos_ in _NOUNS]


def _verb_without_object(opener: Token) -> Token | None:
    """Return "arrange" for "a service that you need to arrange with your nurse"."""
    verb = opener.head
    if opener.dep_ != "dobj":
        return None
    if verb.lemma_ in ("need", "have", "want", "like") and children(verb, "xcomp"):
        verb = children(verb, "xcomp")[0]
    has_object = any(word != opener for word in children(verb, "dobj", "ccomp", "prt", "conj"))
    return None if has_object or verb.i < opener.i else verb


def _name_for(nouns: list[Token], opener: Token) -> str | None:
    for noun in nouns:
        if _is_brought_in(noun):
            return "these" if noun.conjuncts else demonstrative(noun)
        if noun.pos_ == "NOUN" and children(noun, "det", "poss"):
            break  # In "a copy of the lease that you signed", the clause says which lease.
    if nouns and nouns[0].i == opener.i - 1 and opener.lower_ != "that" and _is_unique(nouns[0]):
        return second_mention(nouns[0])
    return None


def _is_unique(noun: Token) -> bool:
    is_ours = any(word.lower_ == "our" for word in children(noun, "poss"))
    is_named = is_name(noun) or any(map(is_name, children(noun, "compound")))
    return (is_named or is_ours) and not (is_plural(noun) or is_indefinite(noun))


def _is_brought_in(noun: Token) -> bool:
    if noun.lemma_ in _VAGUE_NOUNS or _is_only_supposed(noun) or _sets_a_rule(root_of(noun.doc)):
        return False
    if noun.dep_ == "appos" or (noun.conjuncts and not is_plural(noun)):
        return False
    return _is_new(min([noun, *noun.conjuncts], key=lambda word: word.i))


def _is_new(noun: Token) -> bool:
    if is_indefinite(noun) or _SOME.match(phrase(noun).text):
        return True
    if noun.pos_ == "PROPN" or children(noun, "det", "poss"):
        return False
    if noun.head.lower_ == "of" and noun.tag_ == "NNS":
        return _is_new(noun.head.head)  # "A list of forms"
    root = root_of(noun.doc)
    is_object = noun.head == root or noun.head.lower_ == "into"
    return is_object and (root.lemma_ in _PRESENTING or bool(children(noun, "nummod")))


def _is_only_supposed(noun: Token) -> bool:
    """Return True for the noun in "We hope to find a site", or after "such as"."""
    verbs = [word for word in noun.ancestors if word.pos_ in ("VERB", "AUX")]
    is_example = any(word.lower_ in ("as", "including") for word in noun.ancestors)
    return is_example or any(verb.dep_ not in ("ROOT", "conj") for verb in verbs)


def _sets_a_rule(root: Token) -> bool:
    """Return True for "You need a form that ..." and "A lease is a contract that ..."."""
    subject = subject_of(root)
    if subject is None or root.lemma_ in _DEMANDING:
        return True
    if has_modal(root) and in_full(tensed(root)) not in ("will", "would"):
        return True
    is_generic = subject.pos_ == "NOUN" and (
        is_indefinite(subject) or not children(subject, "det", "poss")
    )
    is_definition = is_generic and root.lemma_ == "be"
    return is_definition or bool(QUANTIFIER.search(_SOME.sub("", root.doc.text)))
