"""Three or more predicates with one subject: "We check the form, sign it and send it back"."""

from collections.abc import Iterator

from simplify.sentences.constructions import Construction, Suggestion
from simplify.sentences.grammar import Doc, Token
from simplify.sentences.halves import parse_half
from simplify.sentences.joints import may_govern
from simplify.sentences.second_predicate import as_predicate
from simplify.sentences.wording import as_sentence


def split_series(doc: Doc) -> Iterator[Suggestion]:
    joints = [word for word in doc[2:-3] if word.lower_ in (",", "and") and _precedes_verb(word)]
    if len(joints) < 2 or joints[0].text != "," or joints[-1].lower_ != "and":
        return
    joints = [joint for joint in joints if joint.text == "," or joint == joints[-1]]
    left = parse_half(doc[: joints[0].i])
    if left is None or may_govern(left, "and"):
        return
    ends = [*(joint.i for joint in joints[1:]), len(doc)]
    predicates = [
        as_predicate(left, joint, doc[joint.i + 1 : end])
        for joint, end in zip(joints, ends, strict=True)
    ]
    if all(predicates):
        sentences = (left.text, *map(as_sentence, filter(None, predicates)))
        yield Suggestion(Construction.COORDINATION, sentences, safe=False)


def _precedes_verb(joint: Token) -> bool:
    word = joint.nbor(2) if joint.nbor().pos_ == "ADV" else joint.nbor()
    return word.pos_ in ("VERB", "AUX") and word.tag_ not in ("VBG", "VBN") and word.dep_ != "amod"
