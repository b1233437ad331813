from django.urls import path

from operations.api import views
from operations.withdrawal.urls import endpoints

urlpatterns = [
    path("jobs/", views.Jobs.as_view(), name="jobs"),
    path("jobs/retry/", views.Retry.as_view(), name="retry_jobs"),
    path("account/data/", views.OwnData.as_view(), name="own_data"),
    path("account/erase/", views.EraseOwn.as_view(), name="erase_own"),
    path("personal-data/export/", views.ExportPerson.as_view(), name="export_person"),
    path("personal-data/erase/", views.ErasePerson.as_view(), name="erase_person"),
    *endpoints,
]
