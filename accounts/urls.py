from django.urls import path

from accounts import password_views, views

app_name = "accounts"
urlpatterns = [
    path("sign-up/", views.SignUp.as_view(), name="sign_up"),
    path("sign-in/", password_views.SignIn.as_view(), name="sign_in"),
    path("reset/", password_views.forgot_password, name="forgot_password"),
    path("reset/<uidb64>/<token>/", password_views.NewPassword.as_view(), name="new_password"),
    path("account/password/", password_views.ChangePassword.as_view(), name="change_password"),
    path("sign-out/", views.sign_out, name="sign_out"),
    path("account/sign-out/", views.before_sign_out, name="before_sign_out"),
    path("set-up/<slug:secret>/", views.set_up, name="set_up"),
    path("account/", views.account, name="account"),
    path("people/", views.people, name="people"),
    path("people/<int:user_id>/roles/", views.set_roles, name="set_roles"),
    path("people/<int:user_id>/password-link/", password_views.password_link, name="password_link"),
]
