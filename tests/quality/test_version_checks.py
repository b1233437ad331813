import pytest

from documents.models import Version
from documents.versions.rewrites import NewRewrite, store_rewrites
from quality.verdicts import version_checks
from tests.factories import make_document, run_jobs

pytestmark = pytest.mark.django_db


def checked(*rows):
    """Each row is an original, its rewrite, and perhaps an action and the line it merges into."""
    document = make_document([row[0] for row in rows])
    version = Version.objects.create(document=document, slug="plain", origin="person")
    lines = document.lines.order_by("number")
    store_rewrites([NewRewrite(version.pk, x.pk, *row) for x, row in zip(lines, rows, strict=True)])
    run_jobs()
    assert Version.objects.get(pk=version.pk).checked_at
    return list(version.rewrites.order_by("line"))


def checks(rewrites):
    return [[check for check, _, _ in rewrite.findings] for rewrite in rewrites]


def test_a_changed_amount_is_found_on_its_line(monkeypatch):
    monkeypatch.setattr(version_checks, "BATCH_REWRITES", 1)

    rewrites = checked(
        ("Remit $50 to us.", "Pay $50 to us."), ("Remit $60 to us.", "Pay $6 to us.")
    )

    assert checks(rewrites) == [[], ["changed_number"]]
    assert rewrites[0].meaning > rewrites[1].meaning


@pytest.mark.parametrize(("day", "found"), [("5", False), ("9", True)])
def test_merged_lines_are_judged_as_a_whole(day, found):
    rewrites = checked(
        ("The rent is $900.", f"The rent is $900, due in {day} days."),
        ("The rent is due in 5 days.", "", "merged", 1),
    )

    about_numbers = [check for line in checks(rewrites) for check in line if "number" in check]
    assert about_numbers == ["changed_number"] * found


def test_a_deleted_line_is_a_finding_only_if_it_held_a_fact():
    lines = ["Welcome to your new home.", "The fee is $40.", "You must sign the form."]

    rewrites = checked(*((line, "", "deleted") for line in lines))

    assert checks(rewrites) == [[], ["dropped_number"], ["obligation"]]
    assert "$40" in rewrites[1].findings[0][1]
