from django.apps import AppConfig
from django.urls import register_converter
from django.urls.converters import StringConverter


class ReleaseName(StringConverter):
    """`<release:name>` in a URL. Unlike a slug, a release's name may have dots."""

    regex = "[a-z0-9.-]+"


class ReleasesConfig(AppConfig):
    name = "releases"

    def ready(self) -> None:
        register_converter(ReleaseName, "release")
