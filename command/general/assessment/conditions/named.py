"""Every condition, by its name."""

from command.general.assessment.conditions import contact, fortunes, progress, stance

CONDITIONS = contact.CONDITIONS | fortunes.CONDITIONS | progress.CONDITIONS | stance.CONDITIONS
