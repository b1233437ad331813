from django.urls import path

from operations.withdrawal import api, views

DOCUMENT = "documents/<slug:name>/"
VERSION = f"{DOCUMENT}versions/<slug:slug>/"

pages = [
    path(f"{DOCUMENT}withdraw/", views.withdraw, name="withdraw"),
    path(f"{VERSION}withdraw/", views.withdraw, name="withdraw"),
]
endpoints = [
    path(f"{DOCUMENT}withdraw/", api.Withdraw.as_view(), name="withdraw_document"),
    path(f"{VERSION}withdraw/", api.Withdraw.as_view(), name="withdraw_version"),
]
