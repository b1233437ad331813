from django.urls import path

from operations import views
from operations.withdrawal.urls import pages

app_name = "operations"
urlpatterns = [
    path("healthz", views.health, name="health"),
    path("jobs/", views.jobs, name="jobs"),
    path("restored/", views.restored, name="restored"),
    path("account/data/", views.own_data, name="own_data"),
    path("account/data/export/", views.own_export, name="own_export"),
    path("people/data/", views.others_data, name="personal_data"),
    *pages,
]
