from command.general.memory import Step
from command.general.plans.planner import Method, Reason, Task, decompose


class World:
    def __init__(self, truths=(), skills=("bold", "wary")):
        self.truths, self.skills = truths, skills

    def holds(self, condition):
        return not condition or condition in self.truths

    def knows(self, skill):
        return skill in self.skills


DOMAIN = {
    "win": (
        Method("bold", lambda w: [Step("a", "charge"), Reason("bold"), Task("gate")], when="dry"),
        Method("wary", lambda w: [Step("a", "hold")], needs=("fed",)),
    ),
    "gate": (Method("gate", lambda w: [] if w.holds("strong") else None, basic=True),),
}


def verbs(world):
    outline = decompose(DOMAIN, world, Task("win"))
    return outline and ([step.verb for step in outline.steps], outline.reasons)


def test_the_first_method_that_works_is_taken():
    assert verbs(World(["dry", "strong", "fed"])) == (["charge"], ["bold"])


def test_a_failed_subtask_undoes_its_method():
    assert verbs(World(["dry", "fed"])) == (["hold"], [])


def test_methods_need_their_conditions_and_their_learning():
    assert verbs(World(["strong"])) is None
    assert verbs(World(["dry", "strong", "fed"], skills=["wary"])) == (["hold"], [])
