"""The planner's methods: the ways that a general knows to march, attack and defend."""
