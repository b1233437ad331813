from django import template

from operations.models import Withdrawal
from operations.withdrawal.consequences import may_withdraw

register = template.Library()
register.filter("may_be_withdrawn_by", may_withdraw)


@register.simple_tag
def waiting_withdrawals() -> int:
    return Withdrawal.objects.filter(state=Withdrawal.State.WAITING).count()
