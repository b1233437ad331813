import pytest
from axe_playwright_python.sync_playwright import Axe

from accounts.models import Role
from corpus_text.reading import read_document
from tests.browser import sign_in
from tests.factories import make_document, make_user
from tests.releases.corpus import add_version
from tests.stack import ROOT

RENT = "You must pay us $1,200:\n- each month\n- by the first day"


@pytest.mark.django_db(transaction=True)
def test_an_organiser_edits_the_brief_and_reads_a_version_as_one_text(page, live_server):
    lease = read_document((ROOT / "fixtures/documents/apartment-lease.md").read_bytes(), "a.md")
    add_version(make_document(lease.lines), ["Your lease", "Rent", RENT, None, "Pay by check."])

    def check_page():
        results = Axe().run(page)
        assert not results.violations_count, results.generate_report()

    sign_in(page, live_server.url, make_user(Role.ORGANISER).email)
    page.goto(f"{live_server.url}/documents/lease/")
    page.get_by_role("link", name="Edit the brief").click()
    assert page.get_by_label("The reader").input_value() == "the tenant"
    page.get_by_label("Terms to keep").fill("security deposit\nlate fee")
    check_page()
    page.get_by_role("button", name="Save").click()
    assert "“security deposit”" in page.get_by_role("region", name="Brief").inner_text()
    assert page.locator("#line-3 .written").inner_text() == RENT

    page.get_by_role("link", name="plain").first.click()
    page.get_by_role("link", name="Read it as one text").click()
    assert page.locator("article li").all_inner_texts() == ["each month", "by the first day"]
    assert page.locator("article mark").first.inner_text().startswith("In the event")
    check_page()
    with page.expect_download() as download:
        page.get_by_role("link", name="Text", exact=True).click()
    assert "• by the first day\n[Original: In the event" in download.value.path().read_text()
