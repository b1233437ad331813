from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from django.db import connections

from releases.api import streams
from releases.models import Download
from tests.factories import make_document
from tests.releases.corpus import make_release

LINES = "/api/v1/exports/lines.txt"


@pytest.mark.django_db(transaction=True)
def test_slow_downloads_leave_threads_for_everyone_else(researcher, monkeypatch):
    monkeypatch.setattr(streams, "WAIT_SECONDS", 0)
    make_document()
    with ExitStack() as stack:
        slow = []
        for _ in range(streams.MAX_STREAMS):
            thread = stack.enter_context(ThreadPoolExecutor(1))
            response = thread.submit(researcher.get, LINES).result()
            stack.callback(thread.submit, connections.close_all)
            stack.callback(thread.submit, response.close)
            slow.append((thread, response))

        refused = researcher.get(LINES)
        assert (refused.status_code, refused["Retry-After"]) == (429, "5")
        assert Download.objects.count() == streams.MAX_STREAMS

        thread, response = slow[0]
        thread.submit(response.close).result()  # As when its client hangs up.
        assert researcher.get(LINES).getvalue().count(b"\n") == 4


def test_only_a_file_that_is_sent_counts_as_a_download(researcher):
    make_document()
    make_release()
    address = "/api/v1/releases/1.0/open.zip"
    head = researcher.head(address)
    assert researcher.get(address, headers={"If-None-Match": head["ETag"]}).status_code == 304
    assert not Download.objects.exists()
    assert len(researcher.get(address).getvalue()) == int(head["Content-Length"])
    assert Download.objects.get().file == "everyday-corpus-1.0-open.zip"
