from django.urls import include, path

from evaluation import views

app_name = "evaluation"
of_a_release = [
    path("", views.board, name="board"),
    path("lines/", views.lines, name="lines"),
    path("enter/", views.enter, name="enter"),
    path("rate/", views.rate, name="rate"),
    path("entries/<int:entry_id>/", views.entry, name="entry"),
    path("entries/<int:entry_id>/remove/", views.remove, name="remove"),
]
urlpatterns = [
    path("leaderboard/", views.leaderboard, name="leaderboard"),
    path("leaderboard/<release:name>/", include(of_a_release)),
]
