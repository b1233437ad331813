from documents.catalogue import scoring
from documents.intake.drafts import Edit, edit_lines
from tests.documents.sending import prose, uploaded
from tests.factories import run_jobs


def levels(document):
    return list(document.lines.order_by("number").values_list("level", flat=True))


def test_levels_stored_in_batches_land_on_their_own_lines(contributor, monkeypatch):
    text = " ".join(prose(1, count=7))
    at_once = uploaded(contributor, text)
    monkeypatch.setattr(scoring, "BATCH_LINES", 3)
    assert levels(uploaded(contributor, text)) == levels(at_once)
    assert len(set(levels(at_once))) > 3


def test_an_edit_between_batches_is_not_given_the_old_scores(contributor, monkeypatch):
    document = uploaded(contributor, " ".join(prose(1, count=7)))
    edited = type(document).objects.get(pk=document.pk)
    with monkeypatch.context() as patched:
        patched.setattr(scoring, "BATCH_LINES", 4)
        patched.setattr(
            scoring.time, "sleep", lambda _: edit_lines(edited, contributor, 0, [Edit(1, "")])
        )
        scoring.score_document(document)
    document.refresh_from_db()
    assert not document.signature
    run_jobs()
    document.refresh_from_db()
    assert document.sentences == 6
    assert None not in levels(document)
