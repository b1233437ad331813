from django.urls import URLPattern, URLResolver, include, path

from documents.api import lists, moderation, originals, versions

decisions = [
    path("publish/", moderation.Publish.as_view()),
    path("reject/", moderation.Reject.as_view()),
    path("withdraw/", moderation.Withdraw.as_view()),
]

version = [
    path("", versions.OneVersion.as_view(), name="version"),
    path("links/", versions.Links.as_view()),
    path("submit/", versions.Submit.as_view()),
    *decisions,
]

document: list[URLPattern | URLResolver] = [
    path("", originals.OneDocument.as_view(), name="document"),
    path("edits/", originals.Edits.as_view()),
    path("submit/", originals.Submit.as_view()),
    path("correct/", originals.Correct.as_view()),
    path("versions/", versions.AddVersion.as_view()),
    path("versions/<slug:slug>/", include(version)),
    *decisions,
]

urlpatterns = [
    path("documents/", lists.Documents.as_view(), name="documents"),
    path("documents/<slug:name>/", include(document)),
    path("lines/", lists.Lines.as_view(), name="lines"),
    path("search/", lists.Search.as_view(), name="search"),
    path("versions/", lists.Versions.as_view(), name="versions"),
    path("rewrites/", lists.Rewrites.as_view(), name="rewrites"),
    path("scores/", lists.Scores.as_view(), name="scores"),
    path("statistics/", lists.Statistics.as_view(), name="statistics"),
    path("uploads/", originals.Uploads.as_view(), name="uploads"),
    path("uploads/<int:pk>/", originals.UploadProgress.as_view(), name="upload"),
    path("contributions/documents/", originals.OwnDocuments.as_view()),
    path("contributions/versions/", versions.OwnVersions.as_view()),
    path("moderation/documents/", moderation.WaitingDocuments.as_view()),
    path("moderation/versions/", moderation.WaitingVersions.as_view()),
    path("", include("documents.measures.api_urls")),
]
