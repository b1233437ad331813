from django.urls import URLPattern, URLResolver, include, path

from documents.api import lists, moderation, originals, versions


def _decisions(subject: str) -> list[URLPattern]:
    return [
        path("publish/", moderation.Publish.as_view(), name=f"publish_{subject}"),
        path("reject/", moderation.Reject.as_view(), name=f"reject_{subject}"),
    ]


version = [
    path("", versions.OneVersion.as_view(), name="version"),
    path("text.<slug:extension>", versions.WholeFile.as_view(), name="whole_version"),
    path("links/", versions.Links.as_view(), name="version_links"),
    path("submit/", versions.Submit.as_view(), name="submit_version"),
    *_decisions("version"),
]

document: list[URLPattern | URLResolver] = [
    path("", originals.OneDocument.as_view(), name="document"),
    path("edits/", originals.Edits.as_view(), name="edit_document"),
    path("submit/", originals.Submit.as_view(), name="submit_document"),
    path("correct/", originals.Correct.as_view(), name="correct_document"),
    path("versions/", versions.AddVersion.as_view(), name="add_version"),
    path("versions/<slug:slug>/", include(version)),
    *_decisions("document"),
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
    path("contributions/documents/", originals.OwnDocuments.as_view(), name="own_documents"),
    path("contributions/versions/", versions.OwnVersions.as_view(), name="own_versions"),
    path("moderation/documents/", moderation.WaitingDocuments.as_view(), name="waiting_documents"),
    path("moderation/versions/", moderation.WaitingVersions.as_view(), name="waiting_versions"),
    path("", include("documents.measures.api_urls")),
]
