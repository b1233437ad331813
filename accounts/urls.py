from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from accounts import views
from accounts.forms import SignInForm

app_name = "accounts"
urlpatterns = [
    path("sign-up/", views.SignUp.as_view(), name="sign_up"),
    path(
        "sign-in/",
        LoginView.as_view(template_name="accounts/sign_in.html", authentication_form=SignInForm),
        name="sign_in",
    ),
    path("sign-out/", LogoutView.as_view(), name="sign_out"),
    path("set-up/<slug:secret>/", views.set_up, name="set_up"),
    path("account/", views.account, name="account"),
    path("people/", views.people, name="people"),
    path("people/<int:user_id>/roles/", views.set_roles, name="set_roles"),
]
