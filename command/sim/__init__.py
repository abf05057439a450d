"""The compiled core: the state of a battle and the phases of its tick."""
