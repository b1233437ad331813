from django.urls import URLPattern

app_name = "readability"
urlpatterns: list[URLPattern] = []
