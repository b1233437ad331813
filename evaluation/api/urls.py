from django.urls import include, path

from evaluation.api import views

of_a_release = [
    path("", views.OneBoard.as_view(), name="board"),
    path("lines.txt", views.LinesToSimplify.as_view(), name="lines_to_simplify"),
    path("references.zip", views.ParallelFiles.as_view(), name="board_references"),
    path("lines/", views.Lines.as_view(), name="board_lines"),
    path("entries/", views.Entries.as_view(), name="entries"),
    path("entries/<int:id>/", views.OneEntry.as_view(), name="entry"),
    path("entries/<int:id>/against/<int:other>/", views.Comparison.as_view(), name="comparison"),
    path("ratings/", views.Ratings.as_view(), name="rate_entries"),
]
urlpatterns = [
    path("leaderboards/", views.Boards.as_view(), name="boards"),
    path("leaderboards/<release:name>/", include(of_a_release)),
]
