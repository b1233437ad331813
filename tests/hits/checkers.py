"""Doing checking HITs through their pages."""

import json
from typing import NamedTuple

from documents.models import Document
from hits.checking.practice import PRACTICE
from quality.models import Ballot, Vote
from releases.building import build_release, start_release
from releases.editions import read_member
from releases.exports.files import FILES
from releases.exports.files import export as export_file
from releases.exports.selection import Selection
from tests.factories import run_jobs
from tests.hits.crowd import GOOD, Person, make_campaign


class Card(NamedTuple):
    id: str
    form: str
    original: str
    texts: list[str]


def cards(person):
    found = []
    for node in person.page.css("[data-item]"):
        texts = [one.text() for one in node.css(".rewrite, textarea")]
        form = "mend" if node.css("textarea") else "compare" if len(texts) == 2 else "check"
        found.append(
            Card(node.attributes["data-item"], form, node.css_first(".original").text(), texts)
        )
    return found


def is_checking(person):
    return "Check the new texts" in person.text


def passing(card):
    return {"check": {"choice": "same"}, "compare": {"easier": "3"}, "mend": {"beyond": "on"}}[
        card.form
    ]


def faulting(*words):
    return {"choice": "different", **{f"added{number}": "on" for number in words or [0]}}


def known_truth(card):
    """Whether a known question's text is sound, or None for any other. The page never says."""
    known = Vote.objects.filter(pk=card.id, ballot__kind=Ballot.Kind.KNOWN)
    truth = known.values_list("ballot__finding", flat=True).first()
    return truth and truth == Ballot.Finding.SOUND


def filled(person, reply=passing, careful=True):
    """A careful worker gets the known questions right. `reply` answers all the others."""
    data = {"stop": ""}
    for card in cards(person):
        if card.id in PRACTICE:
            fields = faulting() | {"choice": PRACTICE[card.id].right}
        elif careful and (is_sound := known_truth(card)) is not None:
            fields = passing(card) if is_sound else faulting()
        else:
            fields = reply(card)
        data |= {f"{name}-{card.id}": value for name, value in fields.items()}
    return data


def send(person, reply, careful):
    data = filled(person, reply, careful)
    if is_checking(person.post(data)):  # A mended text has warnings, which are overruled.
        hidden = (field.attributes for field in person.page.css("input[type=hidden]"))
        person.post(data | {field["name"]: field["value"] for field in hidden})
    assert not is_checking(person), [node.text() for node in person.page.css(".notice")]


def check(person, reply=passing, careful=True):
    """Take a checking HIT and send it. Return its real questions, or None if there is none."""
    if not is_checking(person) and not is_checking(person.take()):
        return None
    asked = [c for c in cards(person) if c.id not in PRACTICE and known_truth(c) is None]
    send(person, reply, careful)
    return asked


def written(rewrite=GOOD.get, crowd=3, **fields):
    """A campaign whose first worker has answered every line."""
    campaign = make_campaign(**{"checking": True, "wanted": 1} | fields)
    people = [Person.invited(campaign) for _ in range(crowd)]
    people[0].do_hit(rewrite)
    run_jobs()
    return campaign, people


def until_done(people, reply=passing):
    asked = []
    while found := [card for person in people for card in check(person, reply) or []]:
        asked += found
        run_jobs()
    return asked


def against(text, *words):
    return lambda card: (
        faulting(*words) if card.form == "check" and card.texts == [text] else passing(card)
    )


def rows(table, **filters):
    chunks = export_file(
        FILES[f"{table}.jsonl"], Selection(Document.objects.published(), **filters)
    )
    return [json.loads(row) for row in b"".join(chunks).splitlines()]


def card_of(name):
    release = start_release(name)
    build_release(release)
    return b"".join(read_member(release.editions.get(), "README.md")).decode()
