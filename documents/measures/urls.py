from django.urls import path

from documents.measures import views
from documents.views.moderation import decide

urlpatterns = [
    path("measures/", views.measure_list, name="measures"),
    path("measures/new/", views.new_measure, name="new_measure"),
    path("measures/<slug:name>/", views.one_measure, name="measure"),
    path("measures/<slug:name>/delete/", views.delete, name="delete_measure"),
    *(
        path(
            f"measures/<slug:name>/{d}/",
            decide,
            {"decision": d, "find": views.visible_measure},
            name=f"{d}_measure",
        )
        for d in ("publish", "reject")
    ),
]
