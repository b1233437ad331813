import pytest
from django.core.files.base import ContentFile

from corpus_text.reading import read_text
from documents.alignment import LineRewrite
from documents.versions.contributions import create_version
from documents.versions.uploads import upload_version
from quality.checks.whole import Unit, Whole
from tests.factories import client_of, make_document, make_user, run_jobs

pytestmark = pytest.mark.django_db
NOTICE = """\
Under Regulation 416, we have determined that you were overpaid $1,240 in benefits.

You must repay the overpayment within 30 days of this notice.

If you think our decision is wrong, you may request an appeal within 60 days.

Questions should be directed to the Benefits Office.
"""
GUIDE = """\
## What you need to do

You must pay back the overpayment within 30 days of this notice.

## Why?

We found that you were overpaid $1,240 in benefits.

## Can I appeal?

If you think our decision is wrong, you may ask for an appeal within 60 days.

Ask the Benefits Office if you have questions. The law is Regulation 416.
"""


def findings(version):
    run_jobs()
    rewrites = version.rewrites.order_by("line")
    return [check for rewrite in rewrites for check, *_ in rewrite.findings]


def upload(text):
    file = ContentFile(text.encode(), "guide.md")
    fields = {"origin": "person", "title": "Guide", "method": ""}
    document = make_document(read_text(NOTICE))
    return upload_version(document, make_user(), layout="text", file=file, **fields)


@pytest.mark.parametrize(
    ("right", "wrong", "expected"),
    [
        ("", "", []),
        ("$1,240", "$1,420", ["changed_number"]),
        ("within 30 days", "within 60 days", ["changed_number"]),  # Which is elsewhere too.
        ("You must", "You may", ["obligation"]),
        (" The law is Regulation 416.", "", ["dropped_number", "dropped_name"]),
        ("## Why?", "A stamp costs $9.\n\n## Why?", ["added_number"]),
    ],
)
def test_only_what_is_nowhere_or_changed_is_reported(right, wrong, expected):
    assert findings(upload(GUIDE.replace(right, wrong))) == expected


def test_line_for_line_a_fact_is_excused_only_where_it_turned_up():
    document = make_document(["The rent is $900.", "The deposit is $900.", "Pay by check."])

    def version(*texts):
        rewrites = [LineRewrite(line, "rewritten", text) for line, text in enumerate(texts, 1)]
        rewrites.append(LineRewrite(0, "rewritten", "The rent is $900."))
        fields = {"contributor": None, "origin": "person", "title": "Plain", "method": ""}
        return create_version(document, rewrites, **fields)

    assert "dropped_number" in findings(version("There is a deposit.", "Pay by check."))
    assert "dropped_number" not in findings(version("There is a deposit.", "Pay $900 by check."))


def test_it_is_read_and_downloaded_in_its_own_order():
    version = upload(GUIDE)
    run_jobs()
    client, address = client_of(version.contributor), version.get_absolute_url()
    assert "<h2>What you need to do</h2>\n<p>You must pay" in client.get(f"{address}read/").text
    markdown = client.get(f"/api/v1{address}text.md").getvalue().decode()
    assert markdown == GUIDE
    assert client.get(f"/api/v1{address}text.pdf").status_code == 404


def sifted(original, *rewrites):
    units = [Unit(original, ""), *(Unit("", rewrite) for rewrite in rewrites)]
    whole = Whole(units, is_free=True)
    return [(found.check, found.words) for unit in units[1:] for found in whole.sift(unit, [])]


def test_a_limit_that_turns_round_is_found_wherever_its_number_went():
    original = "Appeals are timely if lodged within 60 days."
    assert sifted(original, "Write to us after 60 days.") == [("opposite", ("within", "after"))]
    assert not sifted(original, "Write to us within 60 days.", "It is not read after 60 days.")


def test_one_changed_duty_does_not_hide_the_next():
    found = sifted("You must sign it. You must mail it.", "You may sign it. You should mail it.")
    assert found == [("obligation", ("must", "should", "must", "may"))]
