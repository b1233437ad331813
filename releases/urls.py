from django.urls import path

from releases.views import access, data

app_name = "releases"
urlpatterns = [
    path("data/", data.data, name="data"),
    path("data/access/", access.Access.as_view(), name="access"),
    path("usage/", access.usage_page, name="usage"),
]
