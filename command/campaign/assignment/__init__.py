"""Who gets what between battles: one key for everyone, or sentences of who, what and where."""

from command.campaign.assignment.completion import complete
from command.campaign.assignment.equip import equip_everyone
from command.campaign.assignment.sentences import Assigned, apply_standing, assign

__all__ = ["Assigned", "apply_standing", "assign", "complete", "equip_everyone"]
