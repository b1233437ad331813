import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from accounts.models import Role
from tests.browser import sign_in
from tests.factories import LEASE, SIMPLE_LEASE, make_document, make_user, run_jobs
from tests.hits.crowd import Person, make_campaign
from tests.releases.corpus import add_version, make_leaderboard


@pytest.mark.django_db(transaction=True)
def test_a_researcher_on_a_phone_gets_the_data_and_a_score(page, live_server, tmp_path):
    add_version(make_document(part="test"), SIMPLE_LEASE)
    make_leaderboard()
    page.set_viewport_size({"width": 360, "height": 740})

    def check_page():
        results = Axe().run(page)
        assert not results.violations_count, results.generate_report()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360

    page.goto(f"{live_server.url}/leaderboard/")
    page.get_by_role("link", name="Enter a system").click()
    page.get_by_label("Name or affiliation").fill("Reading Lab")
    page.get_by_label("Intended use").fill("Comparing systems")
    page.get_by_role("button", name="Get access").click()
    page.get_by_role("link", name="Continue").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download 4 lines").click()
    lines = download.value.path().read_text()
    assert lines.splitlines() == LEASE
    (tmp_path / "outputs.txt").write_text(lines.replace("shall", "must"))
    page.get_by_label("System name").fill("Shall to must")
    page.get_by_label("Outputs").set_input_files(tmp_path / "outputs.txt")
    page.get_by_role("button", name="Score them").click()
    page.get_by_text("This entry is being scored").wait_for()
    run_jobs()
    page.get_by_role("rowheader", name="SARI: add").wait_for()

    for path in ("leaderboard", "leaderboard/1.0/lines", "data/releases/1.0", "data"):
        page.goto(f"{live_server.url}/{path}/")
        check_page()
    pairs = page.get_by_role("button", name="Pairs as CSV", exact=True)
    page.get_by_label("Part").select_option("train")
    expect(pairs).to_be_disabled()
    expect(page.locator("#commands")).to_contain_text("pairs.parquet?part=train")
    page.get_by_label("Part").select_option("test")
    expect(page.locator("#downloads .badge").first).to_have_text("4 rows")
    with page.expect_download() as download:
        pairs.click()
    assert "pairs.csv?part=test" in download.value.url
    assert SIMPLE_LEASE[0] in download.value.path().read_text()


@pytest.mark.django_db(transaction=True)
def test_six_documents_lead_to_a_scored_entry_and_a_citation(page, live_server, tmp_path):
    def shot(name):
        results = Axe().run(page)
        assert not results.violations_count, results.generate_report()
        page.screenshot(path=tmp_path / f"{name}.png", full_page=True)

    lease = make_document()
    for number in range(5):
        form = make_document([f"Remit fee {number} to office {number * 7}."], f"form-{number}")
        add_version(form, [f"Pay fee {number} to office {number * 7}."])
    sign_in(page, live_server.url, make_user(Role.ADMINISTRATOR).email)
    page.goto(f"{live_server.url}/documents/lease/")
    page.get_by_role("link", name="Choose the part").click()
    page.get_by_label("Part", exact=True).select_option("test")
    page.get_by_label("Hold back its references").check()
    shot("part")
    page.get_by_role("button", name="Save").click()
    page.get_by_text("held back for the leaderboard").wait_for()
    shot("document")

    worker = Person.invited(make_campaign(documents=[lease])).do_hit()
    run_jobs()
    page.goto(live_server.url + worker.home)
    page.get_by_role("link", name="tell us a bit about you").click()
    page.get_by_label("How old are you?").select_option("45 to 59")
    shot("questionnaire")
    page.get_by_role("button", name="Send").click()
    page.get_by_text("We have saved what you told us").wait_for()

    page.goto(f"{live_server.url}/data/new-release/")
    page.get_by_label("Name").fill("2027.1")
    page.get_by_label("Authors").fill("Lee, Ann\nReading Lab")
    page.get_by_label("DOI").fill("doi:10.1234/everyday")
    shot("new-release")
    page.get_by_role("button", name="Make the release").click()
    page.get_by_text("being built").wait_for()
    run_jobs()
    page.get_by_text("author = {Lee, Ann and {Reading Lab}}").wait_for()
    shot("release")

    page.goto(f"{live_server.url}/leaderboard/2027.1/enter/")
    page.get_by_label("Name or affiliation").fill("Reading Lab")
    page.get_by_label("Intended use").fill("A paper")
    page.get_by_role("button", name="Get access").click()
    page.get_by_role("link", name="Continue").click()
    (tmp_path / "outputs.txt").write_text("\n".join(LEASE).replace("shall", "must"))
    page.get_by_label("System name").fill("Shall to must")
    page.get_by_label("Outputs").set_input_files(tmp_path / "outputs.txt")
    shot("enter")
    page.get_by_role("button", name="Score them").click()
    page.get_by_text("This entry is being scored").wait_for()
    run_jobs()
    page.get_by_role("rowheader", name="Simplicity gained").wait_for()
    page.goto(f"{live_server.url}/leaderboard/")
    page.get_by_text("which are held back").wait_for()
    shot("board")
