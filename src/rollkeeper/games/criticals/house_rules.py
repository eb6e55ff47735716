"""The house rule that wounds and fumbles depend on."""

from typing import Literal

from rollkeeper.plugin.house_rules import CommonRules, house_rule
from rollkeeper.plugin.values import frozen_kw


@frozen_kw
class WoundRules(CommonRules):
    criticals: Literal["full", "simple", "off"] = house_rule(
        "full",
        "Simple: a critical hit only doubles damage, and a fumble uses no table. Off: every hit "
        "and miss is an ordinary one.",
        aliases={"on": "full"},
    )
