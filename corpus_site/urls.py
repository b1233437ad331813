"""Each package brings its own pages (`urls`) and endpoints (`api.urls`)."""

from django.urls import URLPattern, URLResolver, include, path

from corpus_site.demo_views import join_demo
from web import error_pages
from web.reference import Description, api_reference

handler400 = error_pages.bad_request
handler404 = error_pages.not_found
handler500 = error_pages.server_error

api: list[URLPattern | URLResolver] = [
    path("", include("accounts.api.urls")),
    path("", include("readability.api.urls")),
    path("", include("documents.api.urls")),
    path("", include("quality.api.urls")),
    path("", include("hits.api.urls")),
    path("", include("releases.api.urls")),
    path("", include("evaluation.api.urls")),
    path("", include("simplify.api.urls")),
    path("", include("operations.api.urls")),
    path("schema/", Description.as_view(), name="schema"),
]

urlpatterns = [
    path("", include("hits.work.urls")),
    path("", include("accounts.urls")),
    path("", include("readability.urls")),
    path("", include("documents.urls")),
    path("", include("quality.urls")),
    path("", include("hits.urls")),
    path("", include("releases.urls")),
    path("", include("evaluation.urls")),
    path("", include("simplify.urls")),
    path("", include("operations.urls")),
    path("api/", api_reference, name="api_reference"),
    path("demo/", join_demo, name="join_demo"),
    path("api/v1/", include((api, "api"))),
]
