"""The kinds of question, by name. They share the seats and the payments."""

from hits.kinds.base import Kind
from hits.kinds.define import Define
from hits.kinds.rate import Rate
from hits.kinds.read import Read
from hits.kinds.simplify import Simplify
from hits.kinds.substitute import Substitute
from hits.models import Campaign

KINDS: dict[str, Kind] = {
    kind.name: kind for kind in [Simplify(), Rate(), Substitute(), Define(), Read()]
}


def kind_of(campaign: Campaign) -> Kind:
    return KINDS[campaign.pool.kind]
