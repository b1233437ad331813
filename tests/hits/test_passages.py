"""Workers simplify a document: lines come in their context, and lists with their lead-ins."""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.models import Role
from corpus_text.briefs import Brief
from corpus_text.reading import read_text
from corpus_text.writing import as_text
from documents.models import Document, Version
from documents.versions.whole import whole_text
from hits.campaigns.lifecycle import launch
from hits.money.estimates import estimate
from hits.work.questions import hit_questions
from operations.withdrawal.service import withdraw
from quality.models import Answer, Item, Placement, Review
from quality.pools.briefs import edit_brief
from quality.review.reviews import fix, review
from tests.factories import api_of, client_of, make_document, make_user, run_jobs
from tests.hits.crowd import Person, make_campaign, make_draft
from tests.operations.traces import places_holding

pytestmark = pytest.mark.django_db
LIST = (
    "The tenant shall obtain written permission prior to:\n- painting the apartment\n"
    "- acquiring a pet\n- installing a satellite dish"
)
SIMPLE = (
    "You must get written permission before you:\n- paint the apartment\n- get a pet\n"
    "- put up a satellite dish"
)
OTHER = (
    "You must get permission in writing before:\n- you paint the apartment\n- you get a pet\n"
    "- you put in a satellite dish"
)
RENT = "The tenant shall remit the rent monthly. The landlord shall furnish a receipt."
DEBRIS = "Date of Receipt: Time of Receipt: Control Number: ____"
TEXT = f"Zorblat House Rules\n\nAlterations\n\n{LIST}\n\n{RENT}\n\nParking\n\nPark in the rear lot."
BRIEF = Brief("the tenant", "the landlord", ("written permission",))


def document_of(text=TEXT, name="rules", brief=BRIEF, **fields):
    document = make_document(read_text(text), name, **fields)
    Document.objects.filter(pk=document.pk).update(brief=brief)
    return document


def asked(campaign):
    return list(campaign.pool.items.order_by("pk").values_list("text", flat=True))


def list_campaign(*documents, **fields):
    """It asks the list alone."""
    draft = make_draft(documents=documents or [document_of()], **{"wanted": 1} | fields)
    draft.pool.items.filter(span=1).update(is_ticked=False)
    launch(draft, 100_000)
    return draft


def write(campaign, text):
    Person.invited(campaign).do_hit(lambda _: text)
    run_jobs()
    answer = Answer.objects.latest("pk")
    review(campaign.pool.owner, campaign.pool, [answer.pk], Review.Decision.ACCEPTED)
    run_jobs()
    return answer


def best(name, campaign):
    slug = f"crowd-{campaign.pool_id}-1"
    return as_text(whole_text(Version.objects.get(document__name=name, slug=slug)))


def test_a_list_is_asked_with_its_lead_in_and_paragraphs_and_lines_on_request():
    def draft(**fields):
        return make_draft(documents=[document], skip_simple=True, target_level=None, **fields)

    document = document_of()
    rent, park = [RENT[:40], RENT[41:]], "Park in the rear lot."
    assert asked(draft()) == [LIST, *rent, park]
    assert asked(draft(unit="paragraph")) == [LIST, RENT, park]
    assert len(asked(draft(unit="line"))) == 7


def test_a_long_list_is_cut_between_items_and_no_hit_is_longer_than_its_pay():
    items = [f"proof of payment number {n} for the utilities of the dwelling" for n in range(30)]
    text = "Applicants shall submit:\n" + "".join(f"- {item}\n" for item in items)
    campaign = make_campaign(documents=[document_of(text)], wanted=1)
    parts = asked(campaign)
    assert "\n".join(parts) == text.strip() and len(parts) == 4
    assert all(len(part) < 600 for part in parts)
    assert campaign.hits.count() == estimate(campaign).hits == 4

    assert "More of this list comes next" in Person.invited(campaign).take().text
    assert "The list starts: Applicants shall submit:" in Person.invited(campaign).take().text


def test_an_easy_line_that_names_a_party_is_asked_for_the_sake_of_one_voice():
    document = document_of("The tenant must pay.\n\nDo not park here.")
    assert asked(make_draft(documents=[document], skip_simple=True)) == ["The tenant must pay."]


def test_the_same_words_under_another_lead_in_heading_or_brief_are_another_question():
    item = "- you are pregnant\n\n"
    leaflet = f"Take it if:\n{item}Stop if:\n{item}Do Not Take\n\n{item}Ask First\n\n{item}"
    by_line = make_draft(documents=[document_of(leaflet + f"Stop if:\n{item}")], unit="line")
    assert asked(by_line).count("you are pregnant") == 4

    briefs = {"a": BRIEF, "b": BRIEF, "c": Brief("the landlord")}
    documents = [document_of(LIST, name, brief) for name, brief in briefs.items()]
    assert asked(make_draft(documents=documents)) == [LIST, LIST]


def test_a_worker_sees_where_a_passage_stands_and_can_open_its_section():
    campaign = list_campaign()
    person = Person.invited(campaign).take()
    for shown in ("Rules › Zorblat House Rules › Alterations", "“You” means the tenant."):
        assert shown in person.text
    assert "Words to keep: written permission" in person.text
    assert "Line below: The tenant shall remit the rent monthly." in person.text
    link = person.page.css_first("[data-section]").attributes["href"]
    section = Client().get(link).text
    assert "furnish a receipt" in section and "rear lot" not in section

    hit = campaign.hits.get()
    with CaptureQueriesContext(connection) as queries:
        hit_questions(hit.pk)
    assert len(queries) == 1
    person.send(lambda _: SIMPLE)
    assert Client().get(link).status_code == 404


def test_a_statement_that_the_reader_signs_keeps_its_i_and_an_item_its_sentences():
    item = "I permit the landlord to enter. Notice shall be furnished."
    campaign = make_campaign(documents=[document_of(f"- {item}")])
    page = Person.invited(campaign).take().text
    assert asked(campaign) == [f"- {item}"] and "says “I”" in page and "“We” means" not in page


def test_no_section_of_a_restricted_document_is_shown():
    person = Person.invited(list_campaign()).take()
    link = person.page.css_first("[data-section]").attributes["href"]
    Document.objects.update(redistributable=False)
    assert not person.open(person.path).page.css("[data-section]")
    assert Client().get(link).status_code == 404


def test_an_item_from_before_the_upgrade_gets_its_context_when_it_is_first_shown():
    campaign = list_campaign()
    Item.objects.update(context=None)
    Document.objects.update(brief=None)
    assert "› Alterations" in Person.invited(campaign).take().text


def test_a_shared_passage_keeps_nothing_of_a_document_that_is_taken_down():
    gone, stays = document_of(), document_of(f"Changes\n\n{LIST}", "other")
    campaign = list_campaign(gone, stays)
    person = Person.invited(campaign).take()
    link = person.page.css_first("[data-section]").attributes["href"]
    withdraw(gone, make_user(Role.MODERATOR), "Private.")
    assert "Zorblat" not in person.open(person.path).text + Client().get(link).text

    run_jobs()
    assert not places_holding("Zorblat")
    assert "Other › Changes" in person.open(person.path).text


def test_the_best_version_has_the_workers_list_from_one_answer_through_a_fix():
    campaign = list_campaign(wanted=2)
    first, second = write(campaign, SIMPLE.replace("\n", "\r\n")), write(campaign, OTHER)
    assert first.text == SIMPLE
    for version in Version.objects.all():
        placed = Placement.objects.filter(rewrite__version=version)
        assert placed.count() == 4 and placed.values("answer").distinct().count() == 1

    owner = campaign.pool.owner
    review(owner, campaign.pool, [second.pk], Review.Decision.EXCLUDED)
    assert "before you:\n\n• paint the apartment\n\n• get a pet" in best("rules", campaign)
    pairs = Client().get("/api/v1/pairs/", {"version": f"crowd-{campaign.pool_id}-1"}).json()
    assert ("acquiring a pet", "get a pet") in [
        (pair["original"], pair["simplified"]) for pair in pairs["results"]
    ]

    fix(owner, campaign.pool, first.pk, SIMPLE.replace("get a pet", "take in a pet"))
    assert "• take in a pet\n" in best("rules", campaign)


@pytest.mark.parametrize("unit", ["list", "line"])
def test_a_correction_of_a_lead_in_has_its_list_asked_again(unit):
    old = document_of(LIST)
    campaign = make_campaign(documents=[old], wanted=1, unit=unit)
    Person.invited(campaign).do_hit(lambda text: SIMPLE if text == LIST else text)
    run_jobs()
    review(
        campaign.pool.owner,
        campaign.pool,
        list(Answer.objects.values_list("pk", flat=True)),
        "accepted",
    )
    same = document_of(f"Alterations\n\n{LIST}", "same", supersedes=old)
    run_jobs()
    assert "the apartment" in best("same", campaign) and "[Original: p" not in best(
        "same", campaign
    )

    new = document_of(LIST.replace("shall", "need not"), "new", supersedes=same)
    run_jobs()
    assert not new.versions.exists()
    again = campaign.pool.items.filter(line__document=new)
    assert sum(item.span for item in again) == 4 and not Answer.objects.filter(item__in=again)


@pytest.mark.parametrize("checking", [False, True])
def test_a_new_brief_ends_the_sharing_of_answers_that_say_you_and_buys_none(checking):
    first, second = document_of(LIST), document_of(LIST, "other")
    campaign = list_campaign(first, second, checking=checking)
    write(campaign, SIMPLE)
    edit_brief(first, campaign.pool.owner, BRIEF._replace(terms=()))
    assert "You must" in best("rules", campaign)

    edit_brief(first, campaign.pool.owner, Brief("the landlord", "the agent"))
    run_jobs()
    assert "You must" in best("other", campaign) and "You must" not in best("rules", campaign)
    assert campaign.hits.filter(is_checking=False).count() == 1
    organiser = client_of(campaign.pool.owner)
    assert "a brief have changed" in organiser.get(campaign.pool.get_absolute_url()).text
    for _ in range(2):
        organiser.post(reverse("quality:ask_again", args=[campaign.pool_id]))
        run_jobs()
    assert campaign.hits.filter(is_checking=False).count() == 2
    assert "“You” means the landlord." in Person.invited(campaign).take().text


def test_debris_starts_unticked_and_the_organiser_has_the_last_word():
    draft = make_draft(documents=[document_of(f"{RENT}\n\n{DEBRIS}\n\n{LIST}")], lines_per_hit=1)
    page, address = client_of(draft.pool.owner), f"/campaigns/{draft.pk}/lines/"
    api, items = api_of(draft.pool.owner), f"/api/v1/campaigns/{draft.pk}/items/"
    (debris,) = api.get(items, {"ticked": "false"}).json()["results"]
    assert (debris["text"], debris["document"], debris["line"]) == (DEBRIS, "rules", 3)
    assert "the tenant" in page.get(draft.get_absolute_url()).text
    back = draft.get_absolute_url()
    saved = page.post(f"{reverse('quality:brief', args=['rules'])}?next={back}", {"reader": "Al"})
    assert saved.url == back and "<dd>Al</dd>" in page.get(back).text
    before = estimate(draft).least_cents

    rent, receipt = draft.pool.items.order_by("pk")[:2]
    page.post(address, {"shown": [rent.pk, receipt.pk], "ticked": [rent.pk]})
    page.post(f"{address}?q=satellite", {"all": "untick"})
    assert "furnish a receipt" in page.get(address, {"ticked": "false"}).text
    assert estimate(draft).least_cents == before / 3
    change = {"items": [debris["id"]], "ticked": True}
    assert api.post(f"{items}tick/", change | {"items": [10**6]}, format="json").status_code == 400
    assert api.post(f"{items}tick/", change, format="json").status_code == 204

    launch(draft, 100_000)
    assert asked(draft) == [rent.text, DEBRIS]
    assert api.post(f"{items}tick/", change, format="json").status_code == 400


def test_debris_is_listed_even_where_skipping_would_hide_it():
    rows = ["Date of Receipt: Time of Receipt: Control Number:", "Name: | Signature: | Date:"]
    document = document_of("\n\n".join([RENT, *rows, "12 | 14 | 16"]))
    draft = make_draft(documents=[document], skip_simple=True)
    assert [item.text for item in draft.pool.items.filter(is_ticked=False).order_by("pk")] == rows


def test_a_reference_does_not_break_up_its_list():
    text = "The tenant shall remit:\n- a deposit. G.L. c. 186, §15B\n- the initial rent"
    assert asked(make_draft(documents=[document_of(text)])) == [text]


def test_a_checker_sees_the_whole_passage_in_its_context():
    campaign = list_campaign(checking=True)
    Person.invited(campaign).do_hit(lambda _: SIMPLE)
    run_jobs()
    cards = Person.invited(campaign).take().page.css("[data-item]")
    card = next(card for card in cards if SIMPLE in card.text())
    assert LIST in card.text() and "› Alterations" in card.text() and "“You” means" in card.text()
    assert "furnish a receipt" in Client().get(card.css_first("[data-section]").attrs["href"]).text
