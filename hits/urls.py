from django.urls import URLPattern

app_name = "hits"
urlpatterns: list[URLPattern] = []
