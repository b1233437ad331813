"""The marketplaces, by name."""

from hits.marketplaces.base import Marketplace, Service
from hits.marketplaces.link import Link
from hits.marketplaces.local import Local
from hits.marketplaces.mturk import MechanicalTurk
from hits.marketplaces.prolific import Prolific
from hits.models import Campaign

LINK, MTURK, PROLIFIC = Link(), MechanicalTurk(), Prolific()
MARKETPLACES: dict[str, Marketplace] = {m.name: m for m in [Local(), PROLIFIC, LINK, MTURK]}


def marketplace_of(campaign: Campaign) -> Marketplace:
    return MARKETPLACES[campaign.marketplace]


def service_of(campaign: Campaign) -> Service:
    """For a campaign whose marketplace `sends_money`."""
    market = marketplace_of(campaign)
    assert isinstance(market, Service)
    return market
