"""Drops, moves and rewords subtrees of a dependency parse (after Feblowitz and Kauchak 2013)."""

from collections.abc import Iterable, Iterator, Sequence

from corpus_text.models.parser import parser
from corpus_text.words import words
from simplify.baselines import classifier
from simplify.baselines.grammar import Doc
from simplify.baselines.rewordings import (
    bound_particle,
    can_reword,
    is_content,
    is_credible,
    tags,
    wording,
)
from simplify.baselines.tally import Tally
from simplify.baselines.tokens import Token, overlap, rewrite, spans, tokenise
from simplify.baselines.tree_sites import Site, drop_sites, move_site
from simplify.baselines.word_alignment import Aligned, by_original
from simplify.sentences.wording import as_sentence
from simplify.systems.interface import Progress, passes_checks
from simplify.systems.learned import Learned, Rule, by_source
from simplify.words.edits import Edit
from simplify.words.safe import safe_edits

# The least probability at which a rule is applied, tuned on held-out training pairs.
LEAST_DROP = 0.1
LEAST_MOVE = 0.1
LEAST_REWORDING = 0.05
MAX_DROPPED_SHARE = 0.5  # Of a line's characters
_LEAST_WORDS = 5  # To be left after dropping
_MAX_FRAGMENT = 3  # Tokens
_FRAME_ROLES = ("auxpass", "dobj", "xcomp", "ccomp", "prt")


def parse(lines: Iterable[str]) -> Iterator[Doc]:
    pipeline = parser()
    assert pipeline is not None
    return pipeline.pipe(lines, disable=["ner"], batch_size=64)


def train(pairs: Sequence[Aligned], progress: Progress) -> Learned:
    groups = by_original(pairs)
    docs = parse(group[0].example.original for group in groups)
    drops, moves, rewordings = Tally("drop"), Tally("move"), Tally("reword")
    drop_trials, move_trials = [], []
    for group, doc in zip(progress(groups, "Parsing and extracting rules"), docs, strict=True):
        for site in drop_sites(doc, group[0].source):
            drop_trials.append(_trial(drops, site, [(p, _was_dropped(p, site)) for p in group]))
        if opening := move_site(doc):
            move_trials.append(_trial(moves, opening, [(p, _was_moved(p, opening)) for p in group]))
        fragments = _fragments(doc, group[0].source)
        for fragment in fragments.values():
            rewordings.met[fragment] += 1
        for pair in group:
            for start, end, target in pair.changes():
                if (start, end) in fragments and _rewords(pair.source[start:end], target):
                    rewordings.seen[fragments[start, end], wording(target)].append(pair)
    credible = [
        rule
        for rule in rewordings.rules()
        if is_credible(rule._replace(source=rule.source.partition(" /")[0]))
    ]
    weights = {"drop": classifier.fit(drop_trials, 0.5), "move": classifier.fit(move_trials, 0.5)}
    return Learned(drops.rules() + moves.rules() + credible, weights)


def _trial(tally: Tally, site: Site, fates: list[tuple[Aligned, bool | None]]) -> classifier.Trial:
    taken = [pair for pair, fate in fates if fate]
    met = sum(pair.weight for pair, fate in fates if fate is not None)
    tally.met[site.pattern] += met
    tally.seen[site.pattern, ""] += taken
    share = sum(pair.weight for pair in taken)
    return classifier.Trial(site.features, share, max(0, met - share))


def _inside(pair: Aligned, site: Site) -> list[int]:
    return [i for i, token in enumerate(pair.source) if site.start <= token.start < site.end]


def _head_link(pair: Aligned, site: Site) -> int | None:
    at = (i for i, token in enumerate(pair.source) if token.start <= (site.head or 0) < token.end)
    return pair.links.get(next(at, -1))


def _was_dropped(pair: Aligned, site: Site) -> bool | None:
    """None if the head went too, which says nothing of the subtree."""
    if site.head is not None and _head_link(pair, site) is None:
        return None
    return pair.has_lost(_inside(pair, site))


def _was_moved(pair: Aligned, site: Site) -> bool | None:
    head = _head_link(pair, site)
    places = [
        pair.links[index] for index in pair.content(_inside(pair, site)) if pair.is_copied(index)
    ]
    return min(places) > head if places and head is not None else None


def _rewords(source: Sequence[Token], target: Sequence[Token]) -> bool:
    is_short = len(target) <= _MAX_FRAGMENT and all(token.text.isalpha() for token in target)
    return is_short and can_reword(source, target)


def _fragments(doc: Doc, tokens: list[Token]) -> dict[tuple[int, int], str]:
    """Describe each short connected piece of the tree by its words, tag and complement."""
    found = {}
    for start, end in spans(len(tokens), _MAX_FRAGMENT):
        inside = tokens[start:end]
        if any(token.is_fixed or not token.text.isalpha() for token in inside):
            continue
        span = doc.char_span(inside[0].start, inside[-1].end)
        if not span or sum(node.head not in span or node.head == node for node in span) != 1:
            continue
        root = span.root
        if root.pos_ in ("AUX", "DET", "PRON") and not any(is_content(t.text) for t in inside):
            continue
        # "depart from" and "depart" need different words.
        roles = [node.dep_ for node in root.children if node.dep_ in _FRAME_ROLES]
        roles += [root.dep_] * (root.dep_ == "compound") + [bound_particle(tokens, end)]
        frame = " +".join([root.tag_, *filter(None, roles)])
        found[start, end] = f"{wording(inside)} /{frame}"
    return found


class Tree:
    def __init__(self, learned: Learned) -> None:
        self.rewordings = by_source(learned.rules, "reword")
        self.uses = {
            (rule.target, fragment.partition(" /")[2])
            for fragment, rules in self.rewordings.items()
            for rule in rules
        }
        self.drop, self.move = learned.parameters["drop"], learned.parameters["move"]

    def __call__(self, lines: Sequence[str]) -> list[list[str]]:
        return [self.drafts(doc, self.reworded(doc, safe_edits(doc.text))) for doc in parse(lines)]

    def drafts(self, doc: Doc, reworded: list[Edit]) -> list[str]:
        """Return the line with every drop, with those that the checks allow, and with none."""
        line, drops = doc.text, self._drops(doc)
        allowed = [drop for drop in drops if passes_checks(line, rewrite(line, [drop]))]
        opening = move_site(doc)
        if opening and classifier.probability(self.move, opening.features) < LEAST_MOVE:
            opening = None
        return [
            _render(line, chosen + [e for e in reworded if not overlap(e, chosen)], opening)
            for chosen in (drops, allowed, [])
        ]

    def reworded(self, doc: Doc, settled: list[Edit]) -> list[Edit]:
        """Add the likeliest rewordings to edits that are already settled."""
        tokens = tokenise(doc.text)
        options: list[tuple[Rule, Edit]] = [
            (rule, Edit(tokens[start].start, tokens[end - 1].end, rule.target))
            for (start, end), fragment in _fragments(doc, tokens).items()
            for rule in self.rewordings.get(fragment, [])[:1]
            if rule.probability >= LEAST_REWORDING
        ]
        edits, present = list(settled), set(filter(is_content, words(doc.text)))
        for rule, edit in sorted(options, key=lambda option: -option[0].probability):
            added = set(rule.target.split()) - set(rule.source.split())
            if not overlap(edit, edits) and present.isdisjoint(added):
                edits.append(edit)
        return edits

    def fitting(self, doc: Doc, edits: Iterable[Edit]) -> list[Edit]:
        """Keep those of another system's edits that agree with the parse.

        A new verb must have been seen with the same complements: "lived" cannot take an object.
        """
        tokens = tokenise(doc.text)
        frames = {
            (tokens[start].start, tokens[start].end): fragment.partition(" /")[2]
            for (start, end), fragment in _fragments(doc, tokens).items()
            if end == start + 1
        }

        def fits(edit: Edit) -> bool:
            frame, new = frames.get((edit.start, edit.end), ""), edit.replacement.lower()
            tag = frame.partition(" ")[0]
            if not new or not tag.startswith(("VB", "NN", "JJ")):
                return True
            if tag.startswith("VB"):
                return (new, frame) in self.uses
            return bool(tags(new.split()[-1]) & ({"JJ", "VBN"} if tag == "JJ" else {tag}))

        return list(filter(fits, edits))

    def _drops(self, doc: Doc) -> list[Edit]:
        line = doc.text
        sites = drop_sites(doc, tokenise(line))
        scored = [(classifier.probability(self.drop, site.features), site) for site in sites]
        drops: list[Edit] = []
        spare, words_left = MAX_DROPPED_SHARE * len(line), len(words(line))
        for chance, site in sorted(scored, key=lambda pair: -pair[0]):
            if chance < LEAST_DROP:
                break
            edit, size = Edit(site.start, site.end, ""), site.end - site.start
            count = len(words(line[site.start : site.end]))
            if size <= spare and words_left - count >= _LEAST_WORDS and not overlap(edit, drops):
                drops.append(edit)
                spare, words_left = spare - size, words_left - count
        return drops


def _render(line: str, edits: list[Edit], opening: Site | None) -> str:
    if opening is None or any(edit.start < opening.end <= edit.end for edit in edits):
        return rewrite(line, edits)
    cut = opening.end
    moved = rewrite(line[:cut], [edit for edit in edits if edit.end < cut])
    rest = rewrite(line, [Edit(0, cut, ""), *(edit for edit in edits if edit.start >= cut)])
    return as_sentence(rest.removesuffix("."), moved[0].lower() + moved[1:])
