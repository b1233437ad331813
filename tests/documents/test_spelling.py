"""A domain or a type is one, however it is typed."""

from importlib import import_module

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from documents.models import Document
from tests.documents.sending import API, prose, uploaded
from tests.factories import api_of, client_of, make_document
from tests.releases.corpus import make_release, rows_of

pytestmark = [pytest.mark.django_db, pytest.mark.parametrize("facet", ["domain", "type"])]


def stored(facet):
    return list(Document.objects.order_by("pk").values_list(facet, flat=True))


def test_whatever_is_published_takes_the_spelling_in_use(facet, moderator):
    make_document(prose(0), "draft", publish=False, **{facet: "hOUSING"})
    for seed, name in enumerate(["Housing", "Élève's Aid", "Pets"], 1):
        make_document(prose(seed), f"d{seed}", **{facet: name})

    uploaded(moderator, publish=True, **{facet: " housing "})
    make_document(prose(5), "d5", **{facet: "élève’s aid"})
    api_of(moderator).patch(f"{API}/documents/d3/", {facet: "HOUSING"})

    assert stored(facet)[1:] == ["Housing", "Élève's Aid", "Housing", "Housing", "Élève's Aid"]
    form = client_of(moderator).get("/upload/").text
    assert '<option value="Housing">' in form and "hOUSING" not in form


def test_a_moderator_mends_a_spelling_for_every_document(facet, moderator):
    for seed in (1, 2):
        make_document(prose(seed), f"d{seed}", **{facet: "hiv care"})

    api_of(moderator).patch(f"{API}/documents/d2/", {facet: "HIV Care"})

    assert stored(facet) == ["HIV Care"] * 2


def test_stored_spellings_are_merged_and_releases_keep_theirs(facet, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    typed = ["HOUSING", "housing", "Housing", "tax", "Tax", "tax", "Pets"]
    for seed, name in enumerate(typed):
        document = make_document(prose(seed, 2), f"d{seed}")
        Document.objects.filter(pk=document.pk).update(**{facet: name})
    release = make_release()

    then = MigrationLoader(connection).project_state(("documents", "0019_one_spelling")).apps
    import_module("documents.migrations.0019_one_spelling").merge_spellings(then, None)

    assert stored(facet) == ["Housing"] * 3 + ["tax"] * 3 + ["Pets"]
    assert [row[facet] for row in rows_of(release, "documents")] == typed
