"""Each package brings its own pages (`urls`) and endpoints (`api.urls`)."""

from django.urls import include, path
from drf_spectacular.views import SpectacularAPIView

api = [
    path("", include("accounts.api.urls")),
    path("", include("readability.api.urls")),
    path("", include("documents.api.urls")),
    path("", include("quality.api.urls")),
    path("", include("hits.api.urls")),
    path("", include("releases.api.urls")),
    path("", include("evaluation.api.urls")),
    path("", include("simplify.api.urls")),
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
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
    path("api/v1/", include((api, "api"))),
]
