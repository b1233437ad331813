from django.urls import path

from releases.api import access, exports

urlpatterns = [
    path("access/", access.Access.as_view(), name="access"),
    path("usage/", access.Usage.as_view(), name="usage"),
    path("usage/downloads/", access.Downloads.as_view(), name="downloads"),
    path("exports/<str:file>", exports.Export.as_view(), name="export"),
]
