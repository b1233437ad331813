"""The documents and lines that a campaign draws its items from."""

import json
import random
from collections import Counter, defaultdict
from collections.abc import Collection, Container, Iterator, Sequence

from corpus_text.briefs import NO_BRIEF, absent, names
from corpus_text.debris import has_word, is_caption, is_debris, is_fields
from corpus_text.english import is_foreign
from corpus_text.lines import PROSE_KINDS, Kind, TextLine
from corpus_text.outline import Outline
from documents.briefs import brief_of
from documents.models import Document
from documents.publishing.lineage import newest_copy
from hits.campaigns.passages import is_in_led_list, passages, setting, size_of
from hits.models import Campaign
from quality.models import Pool
from quality.pools.items import NewItem, brief_for
from quality.pools.passages import passage_text
from readability.scoring import line_levels

MAX_LINE_CHARACTERS = 1500  # Nobody can rewrite more than this for the price of one line.


def documents_of(campaign: Campaign) -> list[int]:
    """A corrected document is asked in its newest copy."""
    chosen = Document.objects.published().filter(pk__in=campaign.documents.all())
    if not campaign.documents.exists() and campaign.pool.owner:
        chosen = Document.objects.readable_by(campaign.pool.owner).published().current()
    current = list(chosen.current().values_list("pk", flat=True))
    return current + [newest_copy(old).pk for old in chosen.exclude(pk__in=chosen.current())]


def sample(campaign: Campaign, items: list[NewItem]) -> list[NewItem]:
    """Draw different items. Each comes with its repeats, which will share its answers."""
    if not campaign.sample_size or campaign.sample_size >= len(items):
        return items
    alike = defaultdict(list)
    for item in items:
        alike[item.key].append(item)
    size = min(campaign.sample_size, len(alike))
    drawn = random.Random(campaign.token).sample(list(alike.values()), size)
    return [item for repeats in drawn for item in repeats]


def lines_to_ask(
    campaign: Campaign, document_ids: Collection[int], numbers: Container[int] | None = None
) -> tuple[list[NewItem], Counter[str]]:
    """Return the items, and how many lines were skipped for each reason in `Plan`."""
    items: list[NewItem] = []
    skipped: Counter[str] = Counter()
    for document in Document.objects.filter(pk__in=document_ids).order_by("pk").iterator():
        items += _Reader(campaign, document, skipped).items(numbers)
    if campaign.sample_size:
        # A sample is drawn from the lines worth asking, so skipping the others saves nothing.
        return sample(campaign, items), Counter()
    return items, skipped


class _Reader:
    """Finds what a campaign asks of one document."""

    def __init__(self, campaign: Campaign, document: Document, skipped: Counter[str]) -> None:
        self.campaign, self.skipped = campaign, skipped
        rows = document.lines.order_by("number").values_list("pk", "level", *TextLine._fields)
        self.ids, self.levels = [row[0] for row in rows], [row[1] for row in rows]
        self.lines = [row[2:] for row in rows]
        self.outline = Outline(self.lines)
        self.is_foreign = document.level is None and document.not_english
        self.is_rewritten = campaign.pool.kind == Pool.Kind.SIMPLIFY
        self.brief = brief_of(document) if self.is_rewritten else NO_BRIEF
        self.parties = names(self.brief.reader) + names(self.brief.sender)
        self.has_passages = campaign.unit != Campaign.Unit.LINE

    def items(self, numbers: Container[int] | None) -> Iterator[NewItem]:
        wanted = (at for at in range(len(self.lines)) if numbers is None or at + 1 in numbers)
        kept = []
        for at in wanted:
            if reason := self._why_not(at):
                self.skipped[reason] += 1
            else:
                kept.append(at)
        debris = set(filter(self._is_debris, kept))
        groups = [range(at, at + 1) for at in kept if at in debris or not self.has_passages]
        if self.has_passages:
            groups += passages(
                self.outline,
                (at for at in kept if at not in debris),
                self.campaign.lines_per_hit,
                whole_paragraphs=self.campaign.unit == Campaign.Unit.PARAGRAPH,
            )
        for group in sorted(groups, key=lambda group: group.start):
            if group.start in debris and self._is_offered(group.start):
                yield self._item(group, is_ticked=False)
            elif self.campaign.skip_simple and not any(map(self._is_prose, group)):
                self.skipped["not_prose"] += len(group)
            elif all(map(self._is_simple, group)):
                self.skipped["at_level"] += len(group)
            elif not (group.start in debris and self.campaign.sample_size):
                yield self._item(group, is_ticked=group.start not in debris)

    def _is_prose(self, at: int) -> bool:
        return self.lines[at][1] in PROSE_KINDS

    def _why_not(self, at: int) -> str | None:
        text, kind, _ = self.lines[at]
        if self.is_foreign or is_foreign(text):
            return "not_english"
        is_listed = self.has_passages and kind == Kind.LABEL and is_in_led_list(self.outline, at)
        is_skipped = self.campaign.skip_simple and not (self._is_prose(at) or is_listed)
        if is_skipped and not (self._is_offered(at) and self._is_debris(at)):
            return "not_prose"
        return "too_long" if len(text) > MAX_LINE_CHARACTERS else None

    def _is_offered(self, at: int) -> bool:
        """Debris with words in it is listed, whatever is skipped, so that it can be ticked."""
        text, kind, _ = self.lines[at]
        is_chosen = self.is_rewritten and self.has_passages and not self.campaign.sample_size
        return is_chosen and kind != Kind.HEADING and has_word(text)

    def _is_debris(self, at: int) -> bool:
        text, kind, _ = self.lines[at]
        if is_in_led_list(self.outline, at):  # A reference or an amount belongs with its list.
            return is_fields(text) if self.has_passages else is_debris(text)
        return is_debris(text) or (kind not in (Kind.HEADING, Kind.LIST_ITEM) and is_caption(text))

    def _is_simple(self, at: int) -> bool:
        """An easy line that says "the tenant" would jar among rewrites that say "you"."""
        text, level, target = self.lines[at][0], self.levels[at], self.campaign.pool.target_level
        if not (target and self.campaign.skip_simple):
            return False
        is_easy = (line_levels([text])[0] if level is None else level) <= target
        return is_easy and not (self.has_passages and absent(self.parties, [text]) != self.parties)

    def _item(self, group: range, *, is_ticked: bool) -> NewItem:
        lines = self.lines[group.start : group.stop]
        text, texts = passage_text(lines), [line[0] for line in lines]
        parts = []
        if self.is_rewritten:
            reader, sender, terms = brief_for(text, self.brief)
            parts = [setting(self.outline, group.start), reader, sender, *terms, *texts[1:]]
        return NewItem(
            text,
            self.ids[group.start],
            setting=json.dumps(parts) if any(parts) else "",
            span=len(group),
            size=size_of(texts),
            is_ticked=is_ticked,
        )


def blind_order(campaign: Campaign, items: Sequence[NewItem]) -> list[NewItem]:
    """Shuffle, so that an item's place tells a worker nothing of where it came from."""
    return random.Random(campaign.token).sample(items, len(items))
