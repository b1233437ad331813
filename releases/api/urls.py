from django.urls import path

from releases.api import access, exports, pairs, releases

urlpatterns = [
    path("access/", access.Access.as_view(), name="access"),
    path("usage/", access.Usage.as_view(), name="usage"),
    path("usage/downloads/", access.Downloads.as_view(), name="downloads"),
    path("pairs/", pairs.Pairs.as_view(), name="pairs"),
    path("exports/<str:file>", exports.Export.as_view(), name="export"),
    path("releases/", releases.Releases.as_view(), name="releases"),
    path("releases/<release:name>/", releases.OneRelease.as_view(), name="release"),
    path("releases/<release:name>/withdraw/", releases.Withdraw.as_view(), name="withdraw_release"),
    path("releases/<release:name>/<slug:kind>.zip", releases.Archive.as_view(), name="edition"),
    path(
        "releases/<release:name>/<slug:kind>/data/<str:file>",
        releases.DataFile.as_view(),
        name="edition_file",
    ),
]
