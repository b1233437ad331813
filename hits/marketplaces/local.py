"""Invitation links and payout files, with no outside service."""

from hits.marketplaces.base import Marketplace


class Local(Marketplace):
    name = "local"
    title = "Invitation links: you invite people and pay them yourself"
    confirms_work = False
    is_invited = True
