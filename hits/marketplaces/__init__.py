"""The marketplaces, by name."""

from hits.marketplaces.base import Marketplace
from hits.marketplaces.local import Local
from hits.models import Campaign

MARKETPLACES: dict[str, Marketplace] = {market.name: market for market in [Local()]}


def marketplace_of(campaign: Campaign) -> Marketplace:
    return MARKETPLACES[campaign.marketplace]
