"""A correction inherits the work on the lines that it leaves unchanged."""

from collections import Counter

import pytest
from django.test import Client

from accounts.models import Role
from documents.models import CarryOver, Document, Version
from operations.queues import failures
from operations.withdrawal.service import withdraw
from quality.models import Answer
from releases.frozen.importing import import_release
from releases.frozen.reading import open_release
from tests.factories import LEASE, SIMPLE_LEASE, api_of, make_document, make_user, run_jobs
from tests.hits.crowd import Person, make_campaign
from tests.releases.corpus import add_version, make_release

pytestmark = pytest.mark.django_db
API = "/api/v1"
MISREAD = [LEASE[0].replace("5 days", "50 days"), *LEASE[1:]]
SIMPLE_MISREAD = [SIMPLE_LEASE[0].replace("5 days", "50 days"), *SIMPLE_LEASE[1:]]
REWRITES = dict(zip(MISREAD + LEASE, SIMPLE_MISREAD + SIMPLE_LEASE, strict=True))


def rewrites(document, **filters):
    query = {"document": document} | filters
    rows = Client().get(f"{API}/pairs/", query).json()["results"]
    return sorted((row["line"], row["simplified"], row["merged_into"]) for row in rows)


def test_versions_follow_unchanged_lines_through_every_correction():
    old = make_document(MISREAD, "old")
    add_version(old, SIMPLE_MISREAD, "whole")
    add_version(old, ["Pay in 50 days, and change nothing.", 1, "Two in one.", 3], "merges")
    add_version(old, SIMPLE_MISREAD[:1], "stale")
    late = add_version(old, [None, ""], "late", state="submitted")
    new = make_document(["Lease", *LEASE], "new", supersedes=old)
    make_document(["A lease", *LEASE], "newest", supersedes=new)
    run_jobs()
    api_of(make_user(Role.MODERATOR)).post(f"{API}{late.get_absolute_url()}publish/")
    run_jobs()

    assert rewrites("newest", version="whole") == [
        (n + 2, SIMPLE_LEASE[n], None) for n in (1, 2, 3)
    ]
    assert rewrites("newest", version="merges") == [(4, "Two in one.", None), (5, "", 4)]
    assert rewrites("newest", version="late") == [(3, "", None)]
    page = Client().get("/documents/newest/").text
    assert ">whole<" in page and "stale" not in page
    assert len(Client().get(f"{API}/pairs/").json()["results"]) == 10  # Each counts once.
    assert not CarryOver.objects.exclude(due_at=None).exists()


@pytest.mark.parametrize("named", ["old", "new"])
def test_a_version_is_withdrawn_with_its_copies(named):
    author, old = make_user(), make_document(MISREAD, "old")
    add_version(old, SIMPLE_MISREAD, contributor=author)
    make_document(LEASE, "new", supersedes=old)
    run_jobs()

    withdraw(Version.objects.get(document__name=named), author, "I can do better.")
    run_jobs()

    assert rewrites("old") == rewrites("new") == []


def test_an_imported_release_knows_which_versions_are_copies():
    old = make_document(MISREAD, "old")
    add_version(old, SIMPLE_MISREAD)
    make_document(LEASE, "new", supersedes=old)
    run_jobs()
    edition = make_release().editions.get()
    for document in Document.objects.all():
        Document.objects.filter(pk=document.pk).update(name=f"was-{document.name}")
    with open_release(edition.file.path) as files:
        import_release(files)
    run_jobs()

    assert Version.objects.get(document__name="new").carried_from.document.name == "old"


def test_an_older_release_with_two_corrections_of_one_document_imports_as_a_chain(monkeypatch):
    make_document(LEASE[1:], "c", supersedes=make_document(LEASE, "b", supersedes=make_document()))
    edition = make_release().editions.get()
    for document in Document.objects.all():
        Document.objects.filter(pk=document.pk).update(name=f"was-{document.name}")
    with open_release(edition.file.path) as files:
        rows, rival = files.rows, {"c": {"supersedes": "lease"}}
        monkeypatch.setattr(
            files, "rows", lambda *asked: (r | rival.get(r.get("name"), {}) for r in rows(*asked))
        )
        import_release(files)

    assert Document.objects.get(name="c").supersedes.name == "b"


def test_a_running_campaign_fills_the_correction_and_asks_its_changed_line():
    old = make_document(MISREAD, "old")
    campaign = make_campaign(documents=[old], wanted=2)
    Person.invited(campaign).do_hit(REWRITES.get)
    midway = Person.invited(campaign).take()
    run_jobs()

    make_document(LEASE, "new", supersedes=old)
    run_jobs()
    assert rewrites("new") == [(n + 1, SIMPLE_LEASE[n], None) for n in (1, 2, 3)]
    midway.send(REWRITES.get)
    run_jobs()
    later = Person.invited(campaign)
    assert list(later.take().questions.values()) == LEASE[:1]
    later.send(REWRITES.get)
    run_jobs()

    assert rewrites("new") == [(1, SIMPLE_LEASE[0], None), *rewrites("old")[2:]]
    assert [line for line, *_ in rewrites("new")][:3] == [1, 2, 2]
    assert Answer.objects.count() == 9
    assert failures() == []


def test_the_old_wording_goes_off_sale_and_whoever_is_at_work_on_it_finishes():
    old = make_document(MISREAD, "old")
    campaign = make_campaign(documents=[old], wanted=2)
    midway = Person.invited(campaign).take()

    make_document(LEASE, "new", supersedes=old)
    run_jobs()
    midway.send(REWRITES.get)
    run_jobs()

    assert Answer.objects.count() == 4
    for _ in range(3):
        person = Person.invited(campaign)
        while person.take().questions:
            person.send(REWRITES.get)
            run_jobs()
    asked = Counter(Answer.objects.values_list("item__text", flat=True))
    assert [asked[line] for line in (MISREAD[0], *LEASE[:3])] == [1, 2, 2, 2]


def test_a_new_campaign_asks_the_correction_and_not_what_it_corrects():
    old = make_document(MISREAD, "old")
    make_document(LEASE, "new", supersedes=old)
    items = make_campaign(documents=[old]).pool.items
    assert list(items.order_by("pk").values_list("text", flat=True)) == LEASE


def test_only_one_of_two_corrections_is_published():
    make_document(MISREAD)
    moderator, people = api_of(make_user(Role.MODERATOR)), [api_of(make_user()) for _ in range(2)]
    names = [api.post(f"{API}/documents/lease/correct/").json()["name"] for api in people]
    for api, name in zip(people, names, strict=True):
        api.post(f"{API}/documents/{name}/submit/")

    first, second = (
        moderator.post(f"{API}/documents/{name}/publish/", {"accept_flags": True}) for name in names
    )

    assert first.status_code == 204
    assert f"a correction of {names[0]}" in second.json()["error"]["message"]
    assert people[1].post(f"{API}/documents/lease/correct/").json()["supersedes"] == names[0]
