from django.urls import path

from documents.measures import views

urlpatterns = [
    path("measures/", views.measure_list, name="measures"),
    path("measures/new/", views.new_measure, name="new_measure"),
    path("measures/<slug:name>/", views.one_measure, name="measure"),
    path("measures/<slug:name>/decide/", views.decide, name="decide_measure"),
]
