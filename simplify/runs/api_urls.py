from django.urls import path

from simplify.runs import api

urlpatterns = [
    path("simplifiers/", api.Simplifiers.as_view(), name="simplifiers"),
    path("simplifiers/simplify/", api.Simplify.as_view(), name="simplify_lines"),
    path("simplifiers/runs/", api.Runs.as_view(), name="simplifier_runs"),
    path("simplifiers/runs/<int:pk>/", api.OneRun.as_view(), name="simplifier_run"),
    path("simplifiers/<slug:system>/rules/", api.Rules.as_view(), name="simplifier_rules"),
]
