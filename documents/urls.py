from django.urls import URLPattern, URLResolver, include, path

from documents.views import (
    catalogue,
    drafts,
    links,
    mending,
    moderation,
    parts,
    reading,
    uploads,
    versions,
    whole,
)

DECISIONS = ("publish", "reject", "discard")

version = [
    path("", reading.version, name="version"),
    path("read/", whole.read, name="whole"),
    path("edit/", mending.mend, name="mend_version"),
    path("links/", links.links, name="links"),
    path("submit/", moderation.decide, {"decision": "submit"}, name="submit_version"),
    *(path(f"{d}/", moderation.decide, {"decision": d}, name=f"{d}_version") for d in DECISIONS),
]

document: list[URLPattern | URLResolver] = [
    path("", reading.document, name="document"),
    path("preview/", drafts.preview, name="preview"),
    path("preview/pages/<int:number>.webp", drafts.page_picture, name="page_picture"),
    path("details/", drafts.details, name="details"),
    path("part/", parts.part, name="part"),
    path("correct/", drafts.correct, name="correct"),
    path("simplify/", versions.add_version, name="add_version"),
    path("table.csv", versions.blank_table, name="blank_table"),
    path("versions/<slug:slug>/", include(version)),
    *(path(f"{d}/", moderation.decide, {"decision": d}, name=d) for d in DECISIONS),
]

app_name = "documents"
urlpatterns = [
    path("", catalogue.catalogue, name="catalogue"),
    path("search/", catalogue.search, name="search"),
    path("statistics/", catalogue.statistics, name="statistics"),
    path("upload/", uploads.upload, name="upload"),
    path("upload/<int:pk>/", uploads.upload_progress, name="upload_progress"),
    path("upload/<int:pk>/submit/", uploads.submit_upload, name="submit_upload"),
    path("contributions/", uploads.contributions, name="contributions"),
    path("moderation/", moderation.queue, name="moderation"),
    path("moderation/publish/", moderation.publish_chosen, name="publish_chosen"),
    path("documents/<slug:name>/", include(document)),
    path("", include("documents.measures.urls")),
]
