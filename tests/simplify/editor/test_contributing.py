import pytest

from accounts.licence import accept_licence
from documents.licences import RESTRICTED
from documents.models import Document, Version
from documents.publishing.originals import publish_document
from tests.factories import LEASE, SIMPLE_LEASE, make_document, run_jobs

USED = [
    {"kind": "substitute", "before": "remit", "after": "pay"},
    {"kind": "substitute", "before": "tenant", "after": "renter"},
]


def rewrites():
    rows = Version.objects.get().rewrites.order_by("line__number")
    return list(rows.values_list("line__number", "action", "text"))


def test_a_partial_version_covers_only_the_lines_that_were_touched(writer):
    writer.open(make_document()).write(1, "Pay the rent.", "You have 5 days.")
    writer.write(2, LEASE[1])
    writer.write(4, "")

    assert writer.save()["state"] == "submitted"

    assert rewrites() == [
        (1, "rewritten", "Pay the rent. You have 5 days."),
        (2, "rewritten", LEASE[1]),
        (4, "deleted", ""),
    ]
    version = Version.objects.get()
    assert (version.contributor, version.origin, version.target_level) == (writer.user, "person", 6)
    assert "No suggestions were used" in version.method


def test_the_writer_may_keep_the_untouched_lines_instead(writer):
    writer.open(make_document()).write(1, SIMPLE_LEASE[0])
    writer.save(keep_untouched=True)
    assert [text for *_, text in rewrites()] == [SIMPLE_LEASE[0], *LEASE[1:]]


def test_the_method_names_the_suggestions_that_are_still_in_the_text(writer):
    writer.open(make_document()).write(1, SIMPLE_LEASE[0], used=USED)
    assert "Word substitutes: 1 (remit → pay)." in writer.save()["method"]


def test_the_method_does_not_quote_a_restricted_document(writer):
    accept_licence(writer.user)
    writer.open(make_document(licence=RESTRICTED)).write(1, SIMPLE_LEASE[0], used=USED)
    assert writer.save()["method"].endswith("Word substitutes: 1.")


@pytest.mark.parametrize(
    ("state", "change", "reply", "states"),
    [
        ("submitted", "", "submitted", ["submitted"]),
        ("submitted", "line", "submitted", ["submitted"]),
        ("submitted", "title", "submitted", ["submitted"]),
        ("rejected", "", "submitted", ["submitted"]),
        ("rejected", "line", "submitted", ["submitted"]),
        ("published", "", "published", ["published"]),
        ("published", "title", "published", ["published"]),
        ("published", "line", "submitted", ["published", "submitted"]),
        ("withdrawn", "", "submitted", ["withdrawn", "submitted"]),
    ],
)
def test_saving_again_leaves_only_the_latest_text_in_the_queue(
    writer, state, change, reply, states
):
    writer.open(make_document())
    assert "not changed any line" in writer.save(400)["error"]["message"]
    writer.write(1, SIMPLE_LEASE[0])
    first = writer.save()
    run_jobs()
    Version.objects.update(state=state)
    if change == "line":
        writer.write(1, "Pay the rent within 5 days.", revision=1)

    again = writer.save(title="Easy" * (change == "title"))

    assert again["state"] == reply
    versions = Version.objects.order_by("pk")
    assert [version.state for version in versions] == states
    text = "Pay the rent within 5 days." if change == "line" else SIMPLE_LEASE[0]
    assert versions.last().rewrites.get().text == text
    # A moderator who read the first text cannot publish another at its address.
    assert (again["slug"] == first["slug"]) == (
        reply == "published" or (state, change) == (reply, "")
    )


def test_pasted_text_stays_private_until_it_is_contributed_and_published(writer):
    writer.open(text=" ".join(LEASE), title="My lease").write(2, SIMPLE_LEASE[1])
    assert "private" in writer.save(400)["error"]["message"]
    assert not Document.objects.exists()

    for _ in range(2):
        assert writer.post(f"{writer.path}document/", status=201) == {
            "name": "my-lease",
            "state": "draft",
        }
    assert "not published yet" in writer.save(400)["error"]["message"]

    publish_document(Document.objects.get())
    writer.save()
    assert rewrites() == [(2, "rewritten", SIMPLE_LEASE[1])]


def test_a_rewrite_never_lands_on_another_line_of_an_original_that_was_edited(writer):
    writer.open(text=" ".join(LEASE)).write(1, SIMPLE_LEASE[0])
    writer.write(2, SIMPLE_LEASE[1])
    writer.post(f"{writer.path}document/", status=201)
    document = Document.objects.get()
    document.lines.filter(number=2).update(text="The tenant may paint.")
    document.lines.filter(number=3).update(text=LEASE[1])
    document.lines.filter(number=1).update(text="Rent is due monthly.")
    publish_document(document)

    assert "Line 1 was changed" in writer.save(400)["error"]["message"]
    writer.write(1, revision=1)
    writer.save()
    assert rewrites() == [(3, "rewritten", SIMPLE_LEASE[1])]
