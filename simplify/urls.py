from django.urls import URLPattern

app_name = "simplify"
urlpatterns: list[URLPattern] = []
