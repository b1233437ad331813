from django.urls import path

from releases.views import access, data, releases

app_name = "releases"
urlpatterns = [
    path("data/", data.data, name="data"),
    path("data/access/", access.Access.as_view(), name="access"),
    path("data/access/token/", access.token_page, name="token"),
    path("data/new-release/", releases.new_release, name="new_release"),
    path("data/releases/<release:name>/", releases.release, name="release"),
    path("data/releases/<release:name>/withdraw/", releases.withdraw, name="withdraw"),
    path(
        "data/releases/<release:name>/<slug:kind>/CITATION.cff", releases.citation, name="citation"
    ),
    path("usage/", access.usage_page, name="usage"),
]
