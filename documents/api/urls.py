from django.urls import include, path

urlpatterns = [path("", include("documents.measures.api_urls"))]
