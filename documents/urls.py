from django.urls import URLPattern, URLResolver, include, path

from documents.views import catalogue, moderation, originals, reading, versions

DECISIONS = ("publish", "reject", "withdraw")

version = [
    path("", reading.version, name="version"),
    path("links/", versions.links, name="links"),
    path("submit/", versions.submit, name="submit_version"),
    path("discard/", versions.discard, name="discard_version"),
    *(path(f"{d}/", moderation.decide, {"decision": d}, name=f"{d}_version") for d in DECISIONS),
]

document: list[URLPattern | URLResolver] = [
    path("", reading.document, name="document"),
    path("preview/", originals.preview, name="preview"),
    path("details/", originals.details, name="details"),
    path("discard/", originals.discard, name="discard"),
    path("correct/", originals.correct, name="correct"),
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
    path("upload/", originals.upload, name="upload"),
    path("upload/<int:pk>/", originals.upload_progress, name="upload_progress"),
    path("upload/<int:pk>/submit/", originals.submit_upload, name="submit_upload"),
    path("contributions/", originals.contributions, name="contributions"),
    path("moderation/", moderation.queue, name="moderation"),
    path("moderation/publish/", moderation.publish_chosen, name="publish_chosen"),
    path("documents/<slug:name>/", include(document)),
    path("", include("documents.measures.urls")),
]
