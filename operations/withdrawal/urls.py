from django.urls import path

from operations.withdrawal import api, views

DOCUMENT = "documents/<slug:name>/"
VERSION = f"{DOCUMENT}versions/<slug:slug>/"

pages = [
    path(f"{DOCUMENT}withdraw/", views.withdraw, name="withdraw"),
    path(f"{VERSION}withdraw/", views.withdraw, name="withdraw"),
    path("moderation/withdrawals/", views.withdrawals, name="withdrawals"),
    path("moderation/withdrawals/<int:pk>/", views.withdrawal, name="withdrawal"),
]
endpoints = [
    path(f"{DOCUMENT}withdraw/", api.Withdraw.as_view(), name="withdraw_document"),
    path(f"{VERSION}withdraw/", api.Withdraw.as_view(), name="withdraw_version"),
    path("moderation/withdrawals/", api.Withdrawals.as_view(), name="withdrawals"),
    path("moderation/withdrawals/<int:id>/", api.DecideWithdrawal.as_view(), name="withdrawal"),
]
