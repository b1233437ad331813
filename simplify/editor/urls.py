from django.urls import path

from simplify.editor import views

urlpatterns = [
    path("editor/", views.start, name="editor"),
    path("editor/<int:pk>/", views.edit, name="draft"),
    path("editor/<int:pk>/delete/", views.delete, name="delete_draft"),
    path("editor/<int:pk>/contribute/", views.contribute, name="contribute_draft"),
]
