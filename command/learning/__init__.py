"""Battles as PettingZoo and Gymnasium environments. Importing this registers CommandBattle-v0."""

try:
    import gymnasium

    from command.learning.environments import ParallelBattle as parallel_env
except ModuleNotFoundError as error:
    if error.name not in ("gymnasium", "pettingzoo"):
        raise
    raise ModuleNotFoundError(
        f'command.learning needs {error.name}: pip install "command-battle[learning]"',
        name=error.name,
    ) from None

__all__ = ["parallel_env"]

gymnasium.register("CommandBattle-v0", "command.learning.environments:SingleBattle")
