from django.urls import path

from accounts.api import views

urlpatterns = [
    path("account/", views.Account.as_view(), name="account"),
    path("account/token/", views.RotateToken.as_view(), name="rotate_token"),
]
