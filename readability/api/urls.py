from django.urls import path

from readability.api.views import ScoreText

urlpatterns = [path("readability/", ScoreText.as_view(), name="readability")]
