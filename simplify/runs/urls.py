from django.urls import path

from simplify.runs import views

urlpatterns = [
    path("simplifiers/", views.systems, name="systems"),
    path("simplifiers/runs/", views.runs, name="runs"),
    path("simplifiers/<slug:system>/rules/", views.rules, name="rules"),
]
