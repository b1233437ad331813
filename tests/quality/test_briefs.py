import pytest

from accounts.models import Role
from corpus_text.briefs import NO_BRIEF, Brief
from documents.alignment import LineRewrite
from documents.briefs import brief_of
from documents.intake.drafts import Edit, edit_lines, start_correction
from documents.models import Document
from documents.publishing.originals import publish_document
from documents.versions.contributions import create_version
from quality.models import Item, Review, Verdict
from quality.pools.briefs import edit_brief
from quality.verdicts import examining
from quality.verdicts.settling import settle
from tests.factories import (
    api_of,
    client_of,
    make_answer,
    make_document,
    make_pool,
    make_user,
    run_jobs,
)

pytestmark = pytest.mark.django_db
AS_TENANT = "You must pay the monthly rent to us within 5 days of the due date."
TENANT, LANDLORD = Brief("the tenant", "the landlord"), Brief("the landlord", "the tenant")


@pytest.fixture
def organiser():
    return make_user(Role.ORGANISER)


def test_a_new_brief_judges_again_but_overrules_nobody_and_buys_nothing(organiser):
    document = make_document()
    assert brief_of(document) == TENANT
    item = make_pool(document, wanted=2, cap=5).items.order_by("pk").first()
    Item.objects.filter(pk=item.pk).update(quota=2)
    texts = (AS_TENANT, AS_TENANT.replace("must", "have to"))
    checked, reviewed = (make_answer(item, text) for text in texts)
    fields = {"contributor": organiser, "origin": "person", "title": "Plain", "method": ""}
    version = create_version(document, [LineRewrite(0, "rewritten", AS_TENANT)], **fields)
    run_jobs()
    Review.objects.create(answer=reviewed, reviewer=organiser, decision="accepted")
    settle([item.pk])

    def outcome():
        run_jobs()
        states = [Verdict.objects.get(pk=answer.pk).state for answer in (checked, reviewed)]
        found = [check for check, *_ in version.rewrites.get().findings]
        return states, found, Item.objects.get(pk=item.pk).shortfall

    assert outcome() == (["accepted", "accepted"], [], 0)
    edit_brief(document, organiser, LANDLORD)
    assert outcome() == (["held", "accepted"], ["swapped_parties"], 0)
    edit_brief(document, organiser, TENANT)
    assert outcome() == (["accepted", "accepted"], [], 0)


def test_an_edit_during_judging_is_not_missed(organiser, monkeypatch):
    document, real = make_document(), examining.examine_gently
    answer = make_answer(make_pool(document).items.order_by("pk").first(), AS_TENANT)

    def interrupted(*given):
        edit_brief(document, organiser, LANDLORD)
        return real(*given)

    monkeypatch.setattr(examining, "examine_gently", interrupted)
    run_jobs()
    assert Verdict.objects.get(pk=answer.pk).state == "held"


def test_it_is_edited_on_a_page_and_in_the_api(organiser):
    make_document()
    page, api, address = client_of(organiser), api_of(organiser), "/api/v1/documents/lease/brief/"
    assert api.get(address).json()["is_suggested"]
    refused = page.post("/documents/lease/brief/", {"terms": "due date\r\npet fee"})
    assert "never says “pet fee”" in refused.text
    page.post("/documents/lease/brief/", {"reader": "the tenant", "terms": "due date\r\n"})
    saved = api.patch(address, {"sender": "Acme Homes"}, format="json").json()
    expected = {"reader": "the tenant", "sender": "Acme Homes", "terms": ["due date"]}
    assert saved == expected | {"is_suggested": False}
    assert "Acme Homes" in page.get("/documents/lease/").text

    Document.objects.update(redistributable=False)
    assert "Acme Homes" not in page.get("/documents/lease/").text


def test_a_correction_inherits_all_but_what_it_took_out(organiser):
    document = make_document(["Jane Doe must pay the pet fee.", "The late fee is $5."])
    edit_brief(document, organiser, Brief("Jane Doe", "Acme Homes", ("pet fee", "late fee")))
    correction = start_correction(document, organiser)
    edit_lines(correction, organiser, 0, [Edit(1, "The renter must pay.")])
    publish_document(correction)
    assert brief_of(Document.objects.get(pk=correction.pk)) == Brief(
        "", "Acme Homes", ("late fee",)
    )


def test_a_takedown_erases_it():
    document = make_document()
    Document.objects.update(state="withdrawn")
    run_jobs()
    document.refresh_from_db()
    assert (document.lines.count(), brief_of(document)) == (0, NO_BRIEF)


def test_the_editor_and_the_command_take_it(organiser, corpus, tmp_path):
    line = {"original": "The tenant shall remit the rent.", "text": "You must pay the rent."}
    asked = {"lines": [line], "brief": LANDLORD._asdict()}
    [report] = api_of(organiser).post("/api/v1/suggestions/marks/", asked, format="json").json()
    assert [finding["check"] for finding in report["findings"]] == ["swapped_parties"]

    (tmp_path / "a.csv").write_text("original,answer\n{original},{text}\n".format(**line))
    printed = corpus("check_answers", "a.csv", "--reader", "the landlord", "--keep", "remit").stdout
    assert "held,swapped_parties dropped_term" in printed
