"""A draft's lines beside the account of its file, and putting back what was left out."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypedDict

from django.db import transaction
from rapidfuzz.distance import Levenshtein
from rapidfuzz.fuzz import ratio

from accounts.models import User
from corpus_text.account import DOUBTS, REASONS, SERIOUS, Account, Omission, Place, Reason, put_back
from documents.intake.drafts import Edit, edit_lines
from documents.intake.file_accounts import checksum
from documents.models import Document, FileAccount

MAX_LINES_IN_AN_EDIT = 6  # A longer stretch of edited lines is matched line by line.
HIDDEN_TEXT_PUT_BACK = "Text that its file hides or strikes out was put back."


class LeftOutSummary(TypedDict):
    key: int
    line: int
    reason: str
    text: str


class DoubtSummary(TypedDict):
    line: int
    messages: list[str]


class AccountSummary(TypedDict):
    left_out: list[LeftOutSummary]
    doubts: list[DoubtSummary]


class LeftOut(NamedTuple):
    key: int
    omission: Omission
    number: int  # Of the line that it stood in or before, or else of the last.

    @property
    def reason(self) -> str:
        return REASONS[self.omission.reason]

    @property
    def is_serious(self) -> bool:
        return self.omission.reason in SERIOUS

    @property
    def can_be_put_back(self) -> bool:
        return bool(self.omission.text) and self.omission.reason != Reason.UNREAD


@dataclass
class Sheet:
    """The lines and omissions of one page of a PDF, or all those of another kind of file."""

    number: int | None
    lines: list[int] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)

    @property
    def has_serious(self) -> bool:
        return any(one.is_serious for one in self.left_out)


class Check:
    """The account of a document's file, in terms of its lines as they are now."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._stored = FileAccount.objects.filter(document=document).first()
        self._account = Account.from_json(self._stored.account) if self._stored else Account()
        self._read_as: dict[int, list[int]] = defaultdict(list)  # By the number of a line now.
        self._now: list[int] = []  # The number of each line that was read, or of the next one.
        if self._stored:
            self._match(self._stored.checksums, self._stored.gapped)
        self._doubts = defaultdict(list)
        for index, doubt in self._account.doubts:
            self._doubts[index].append(DOUBTS[doubt])
        restored = self._stored.put_back if self._stored else []
        self.left_out = [
            LeftOut(key, omission, min(self._now[omission.line], document.line_count))
            for key, omission in enumerate(self._account.left_out)
            if key not in restored
        ]

    @property
    def gaps(self) -> list[int]:
        return sorted({one.number for one in self.left_out if one.is_serious})

    @property
    def doubtful(self) -> list[int]:
        return sorted(number for number in self._read_as if self.doubts(number))

    def doubts(self, number: int) -> list[str]:
        found = (doubt for index in self._read_as.get(number, ()) for doubt in self._doubts[index])
        return list(dict.fromkeys(found))

    def places(self, number: int) -> list[Place]:
        known = self._account.places
        return [place for index in self._read_as.get(number, ()) if known for place in known[index]]

    def summary(self) -> AccountSummary:
        return AccountSummary(
            left_out=[
                LeftOutSummary(key=key, line=number, reason=omission.reason, text=omission.text)
                for key, omission, number in self.left_out
            ],
            doubts=[DoubtSummary(line=n, messages=self.doubts(n)) for n in self.doubtful],
        )

    def sheets(self, numbers: Sequence[int]) -> list[Sheet]:
        """Group some lines, and what was left out among them, by the pages that they are on."""
        sheets: list[Sheet] = []
        for number in numbers:
            page = next((place.page for place in self.places(number)), None)
            if not sheets or page not in (None, sheets[-1].number):
                sheets.append(Sheet(page))
            sheets[-1].lines.append(number)
        for one in (one for one in self.left_out if one.number in numbers):
            page = one.omission.place.page if one.omission.place else None
            if not any(sheet.number == page for sheet in sheets):  # A page with no line on it.
                later = (i for i, sheet in enumerate(sheets) if (sheet.number or 0) > (page or 0))
                sheets.insert(next(later, len(sheets)), Sheet(page))
            next(sheet for sheet in sheets if sheet.number == page).left_out.append(one)
        return sheets

    @transaction.atomic
    def save(self, user: User, revision: int, edits: list[Edit], keys: Collection[str]) -> bool:
        """Apply the edits, and put back the omissions that have these keys. Say if any changed."""
        chosen = [one for one in self.left_out if str(one.key) in keys and one.can_be_put_back]
        restoring = list(self._restoring(chosen, {edit.number: edit for edit in edits}))
        numbers = {edit.number for edit in restoring}
        edits = [edit for edit in edits if edit.number not in numbers] + restoring
        edit_lines(self._document, user, revision, edits)
        if chosen and (stored := self._stored):
            stored.put_back += [one.key for one in chosen]
            if (
                any(one.is_serious for one in chosen)
                and HIDDEN_TEXT_PUT_BACK not in stored.concerns
            ):
                stored.concerns.append(HIDDEN_TEXT_PUT_BACK)
            stored.save(update_fields=["put_back", "concerns"])
        return bool(edits)

    def _restoring(self, chosen: list[LeftOut], edits: dict[int, Edit]) -> Iterator[Edit]:
        lines = self._document.lines.filter(number__in={one.number for one in chosen})
        for number, stored in lines.values_list("number", "text"):
            edit = edits.get(number, Edit(number))
            text = stored if edit.text is None else edit.text
            before, after = [], []
            for _, omission, _ in reversed([one for one in chosen if one.number == number]):
                read = self._stored.gapped.get(str(omission.line), "") if self._stored else ""
                column = _column_now(read, omission.column, text)
                if column is not None:
                    text = put_back(text, column, omission.text)
                elif self._now[omission.line] > number:
                    after.append(omission.text)
                else:
                    before.append(omission.text)
            yield edit._replace(text="\n".join([*before[::-1], text, *after[::-1]]))

    def _match(self, read: list[int], gapped: dict[str, str]) -> None:
        now, texts = read, []
        if self._document.revision:
            texts = list(self._document.lines.order_by("number").values_list("text", flat=True))
            now = list(map(checksum, texts))
        old = new = 0
        for start, start_now, length in Levenshtein.editops(read, now).as_matching_blocks():
            edited, made = range(old, start), range(new + 1, start_now + 1)
            is_one_edit = len(edited) != len(made) and len(edited) <= MAX_LINES_IN_AN_EDIT
            for offset, number in enumerate(made):
                self._read_as[number] += edited if is_one_edit else edited[offset : offset + 1]
            for offset, index in enumerate(edited):
                near = made[max(0, offset - MAX_LINES_IN_AN_EDIT) : offset + MAX_LINES_IN_AN_EDIT]
                text = gapped.get(str(index), "")
                likeness = {
                    n: (ratio(text, texts[n - 1]), -abs(n - new - 1 - offset)) for n in near
                }
                self._now.append(max(likeness, key=likeness.__getitem__, default=new + 1))
            for offset in range(length):
                self._read_as[start_now + offset + 1].append(start + offset)
                self._now.append(start_now + offset + 1)
            old, new = start + length, start_now + length
        self._now.append(len(now) + 1)


def _column_now(read: str, column: int | None, text: str) -> int | None:
    """Follow a place in a line through its edits. Return None if little of the line is left."""
    if column is None:
        return None
    if column and (start := text.find(read[:column])) >= 0:
        return start + column
    if (end := text.rfind(read[column:])) >= 0 and read[column:]:
        return end
    if Levenshtein.normalized_similarity(read, text) < 0.5:
        return None
    before = (step for step in Levenshtein.editops(read, text) if step.src_pos < column)
    return column + sum((step.tag == "insert") - (step.tag == "delete") for step in before)
