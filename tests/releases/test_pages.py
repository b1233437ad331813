import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.factories import LEASE, SIMPLE_LEASE, make_document, run_jobs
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
    with page.expect_download() as download:
        page.get_by_role("link", name="Pairs as CSV", exact=True).click()
    assert SIMPLE_LEASE[0] in download.value.path().read_text()
