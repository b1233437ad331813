import pytest

from documents.models import Rewrite, Sentence, Version
from documents.versions import uploads as version_uploads
from tests.documents.sending import API, file
from tests.factories import LEASE, SIMPLE_LEASE, api_of, client_of, make_document, run_jobs

A, B, C, D = SIMPLE_LEASE
ABOUT = {"title": "Plain", "origin": "person", "method": "Rewritten by hand."}
PAGE = "/documents/lease/versions/plain/"
NEW = "Keep a copy of each paper for yourself, somewhere safe and dry, where nobody goes."


@pytest.fixture(autouse=True)
def lease(db):
    return make_document()


def send(user, content, name="plain.txt", **fields):
    sent = {"file": file(name, content), **ABOUT, **fields}
    return api_of(user).post(f"{API}/documents/lease/versions/", sent)


def rewrites():
    rows = Rewrite.objects.values_list("line__number", "text", "action", "merged_into")
    return {number: text or into or action for number, text, action, into in rows}


def test_a_line_aligned_file_can_skip_merge_and_delete(contributor):
    send(contributor, f"\r\n{B} {C}\r\n[merged]\r\n[Deleted]\r\n\r\n".encode("utf-16"))

    assert rewrites() == {2: f"{B} {C}", 3: 2, 4: "deleted"}
    assert sorted(Rewrite.objects.values_list("operation", flat=True)) == [
        "deleted",
        "merged",
        "merged",
    ]


def test_a_wrong_line_count_never_shifts_lines(contributor):
    sent = {"text": f"{A}\n{C}\n{D}", "layout": "lines", **ABOUT}

    page = client_of(contributor).post("/documents/lease/simplify/", sent).text

    assert "The original has 4 lines and Pasted text.txt has 3" in page and C in page
    assert not Version.objects.exists()


def test_a_large_file_is_read_by_a_job_that_reports_its_faults(contributor, monkeypatch):
    monkeypatch.setattr(version_uploads, "QUICK_BYTES", 10)
    assert send(contributor, f"{B}\n{C}", first_line=2, last_line=3).json()["state"] == "reading"
    send(contributor, A, title="Short")

    run_jobs()

    assert rewrites() == {2: B, 3: C}
    short = Version.objects.get(slug="short")
    assert short.state == "rejected" and "has 4 lines" in short.reason


def test_the_downloaded_table_can_be_filled_in_and_sent_back(contributor):
    table = client_of(contributor).get("/documents/lease/table.csv").getvalue().decode()

    send(contributor, table.replace(f"{LEASE[2]},", f"{LEASE[2]},N/A"), "t.csv", layout="table")

    assert rewrites() == {3: "N/A"}


def test_a_table_can_name_lines_by_their_text(contributor):
    send(contributor, f"Original;Simplified\n{LEASE[3]};{D}\n{LEASE[0]};{A}", layout="table")

    assert rewrites() == {1: A, 4: D}


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("line,rewrite\n1,Pay\n5,Go\n", "row 3: “5” is not a line number"),
        ("line,rewrite\n1,Pay\n1,Go\n", "row 3: line 1 has an earlier row"),
        ("line,rewrite\n1,Pay, or go\n", "row 2"),
        (f"line,original,rewrite\n2,{LEASE[0]},Pay\n", "row 2: line 2 of the document does not"),
        ("line,rewrite\n2,[merged]\n", "line 2 is marked [merged]"),
        ("line,answer\n1,Pay\n", "no column named “rewrite”"),
    ],
)
def test_a_doubtful_table_is_refused_with_its_cause(contributor, table, cause):
    response = send(contributor, table, "t.csv", layout="table")

    assert cause in response.json()["error"]["message"]
    assert not Version.objects.exists()


@pytest.mark.parametrize(
    "bad",
    [
        {"line": 9, "text": "Pay."},
        {"line": 1, "text": "Again."},
        {"line": 2, "text": "\u200b"},
        {"line": 2, "action": "merged", "merged_into": 3},
        {"line": 2, "action": "deleted", "merged_into": 1},
    ],
)
def test_rewrites_sent_as_json_are_checked(contributor, bad):
    sent = {"rewrites": [{"line": 1, "text": A}, bad], **ABOUT}

    response = api_of(contributor).post(f"{API}/documents/lease/versions/", sent, format="json")

    assert response.status_code == 400 and not Version.objects.exists()


def test_ordinary_text_is_aligned_and_keeps_its_own_order(contributor):
    send(contributor, f"{C} {A}\n\n{NEW}\n\n{D}", layout="text")
    run_jobs()

    assert rewrites() == {1: A, 2: "deleted", 3: C, 4: D}
    links = api_of(contributor).get(f"{API}{PAGE}links/").json()["results"]
    assert [(s["text"], s["lines"]) for s in links] == [(C, [3]), (A, [1]), (NEW, []), (D, [4])]
    assert Version.objects.get().words == len(f"{C} {A} {NEW} {D}".split())


def test_a_draft_that_leaves_out_most_lines_asks_whether_it_is_partial(contributor):
    send(contributor, A, layout="text")
    send(contributor, A, layout="text", title="Part", is_partial=True)
    run_jobs()
    browser = client_of(contributor)

    assert "Most lines have no match" in browser.get(PAGE).text
    assert "Most lines have no match" not in browser.get("/documents/lease/versions/part/").text


def test_links_are_corrected_before_the_version_is_submitted(contributor, stranger):
    send(contributor, f"{A} {NEW} {D}", layout="text")
    run_jobs()
    browser, path = client_of(contributor), f"{PAGE}links/"

    assert "lines 1 to 4" in browser.post(path, {"2-lines": "9"}).text
    assert "not clear" in browser.post(path, {"2-lines": "the first"}).text
    browser.post(path, {"2-lines": "1", "3-lines": "3 - 4", "is_partial": "on"})

    assert rewrites() == {1: f"{A} {NEW}", 3: D, 4: 3}
    assert client_of(stranger).get(path).status_code == 404
    browser.post(f"{PAGE}submit/")
    late = {"links": [{"sentence": 1, "lines": []}]}
    assert api_of(contributor).post(f"{API}{path}", late, format="json").status_code == 403


def test_a_version_is_unscored_after_a_correction_but_not_after_a_turn_of_the_page(contributor):
    send(contributor, f"{A} {D}", layout="text")
    run_jobs()

    def scored_after(typed):
        client_of(contributor).post(f"{PAGE}links/", {"1-lines": typed, "page": 2})
        return api_of(contributor).get(f"{API}{PAGE}").json()["scored"]

    assert scored_after("1")
    assert not scored_after("2")


def test_saving_the_unsure_links_confirms_them(contributor):
    send(contributor, f"{A} {D}", layout="text")
    run_jobs()
    Sentence.objects.update(confidence=0.4)

    client_of(contributor).post(f"{PAGE}links/?unsure=1", {"1-lines": "1"})

    assert dict(Sentence.objects.values_list("number", "confidence")) == {1: 1, 2: 0.4}


def test_a_version_is_public_from_publication_until_withdrawal(contributor, moderator, client):
    send(contributor, "\n".join(SIMPLE_LEASE), submit=True, target_level=6)
    run_jobs()
    assert client.get(PAGE).status_code == 404
    assert "Plain" in client_of(moderator).get("/moderation/").text

    client_of(moderator).post(f"{PAGE}publish/")
    page = client.get("/documents/lease/").text
    assert "<del>shall remit</del>" in page and "<ins>must pay</ins>" in page

    client_of(contributor).post(f"{PAGE}withdraw/", {"reason": "I can do better."})
    assert "must pay" not in client.get("/documents/lease/?versions=plain").text
    assert client.get(f"{API}/versions/").json()["results"] == []


def test_a_partial_version_is_compared_with_the_same_lines(contributor):
    send(contributor, f"{A}\n{B}\n\n\n")
    run_jobs()

    version = api_of(contributor).get(f"{API}{PAGE}").json()

    assert version["before"]["words"] == len(f"{LEASE[0]} {LEASE[1]}".split())
    assert version["flesch_kincaid"] < version["before"]["flesch_kincaid"]
    assert (version["covered"], version["operations"]) == (2, {"same": 2})


def test_findings_show_beside_the_line_for_the_moderator(contributor, moderator):
    send(contributor, "\n".join([A, "", C.replace("21", "12"), "", ""]), submit=True)
    run_jobs()

    page = client_of(moderator).get(f"{PAGE}?operation=findings").text

    assert 'class="findings"' in page and 'id="line-3"' in page and 'id="line-1"' not in page
    listed = api_of(moderator).get(f"{API}/rewrites/?document=lease&version=plain").json()
    assert "21" in " ".join(finding["message"] for finding in listed["results"][1]["findings"])
