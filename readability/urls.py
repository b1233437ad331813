from django.urls import path

from readability import views

app_name = "readability"
urlpatterns = [path("score/", views.score, name="score")]
