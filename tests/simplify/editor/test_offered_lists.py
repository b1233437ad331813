"""An offered list, once the writer has taken it."""

from django.core.files.uploadedfile import SimpleUploadedFile

from corpus_text.lines import TextLine
from readability.scoring import score_lines
from simplify.editor.suggestions import report_on
from simplify.sentences.suggestions import suggest
from simplify.sentences.wording import joined
from tests.corpus_text.test_tracking import marked, p, word_file
from tests.factories import LEASE

LONG = (
    "As a new tenant you must sign the lease in the office of the agent, pay the whole deposit to "
    "the agent, and collect the keys from the caretaker of the building."
)
TEXTS = [LONG, *LEASE * 4]


def test_each_item_is_graded_and_tracked_as_a_line(writer, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    file = SimpleUploadedFile("Lease.docx", word_file(*map(p, TEXTS)))
    writer.path = f"drafts/{writer.api.post('/api/v1/drafts/', {'file': file}).json()['id']}/"
    parts = suggest(LONG)[0].sentences

    figures = writer.write(1, *parts)["draft"]["figures"]

    lines = [TextLine(text.removeprefix("- ")) for text in (*parts, *TEXTS[1:])]
    assert len(parts) == 4
    assert figures["rewrite"]["level"] == score_lines(lines).level
    listed, whole = (report_on(text, LONG, None, None, {}) for text in (joined(parts), LONG))
    assert (listed.findings, listed.level < whole.level) == ([], True)
    tracked = b"".join(writer.get("tracked.docx").streaming_content)
    assert writer.get("file/").json()["placed"] == 1
    assert "".join(marked(tracked, "ins")).strip() == ":"
