"""What a battle starts from: the Setup, its file format, deployment and expectations.

Nothing here knows of a running battle.
"""
