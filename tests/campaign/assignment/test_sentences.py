from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from command.base.errors import InputError
from command.campaign.army.roster import MOST_GROUPS, WEAPON
from command.campaign.assignment import apply_standing, assign, complete
from command.campaign.assignment.vocabulary import phrases
from command.rules.rules import load_rules
from tests.campaign.assignment.armies import among, army, having

ARMY = army()
LONG_WAY = (
    "give all the horses to the most skilled of the sword wielders and make them a new group; "
    "then divide the heavy armour equally between the axe wielders and the new riders."
)


def done(text, roster=ARMY):
    after = assign(roster, text).roster
    assert after.books() == roster.books()
    return after


def check_riders_and_armour(before, after, name):
    riders, swords, skill = among(after, name), having(before, "sword"), before.people["melee"]
    assert riders.sum() == before.books()["horse"] and (riders == having(after, "horse")).all()
    assert swords[riders].all() and skill[riders].min() >= skill[swords & ~riders].max()
    for kinds in (("mail", "plate"), ("plate",)):
        shares = [having(after, *kinds)[who].sum() for who in (having(before, "axe"), riders)]
        assert sum(shares) == sum(before.books()[kind] for kind in kinds)
        assert abs(shares[0] - shares[1]) <= 1


def test_horses_to_the_best_swords_and_heavy_armour_shared_in_two_sentences():
    before = army(spare={"horse": 60, "mail": 40, "plate": 11})
    check_riders_and_armour(before, done(LONG_WAY, before), "Riders")


def test_a_number_of_pieces_comes_on_top_of_what_they_have():
    after = done("give 30 swords to left")
    gained = having(after, "sword") & ~having(ARMY, "sword")
    assert gained.sum() == 30 and among(ARMY, "Left")[gained].all()
    assert having(after, "sword").sum() == having(ARMY, "sword").sum() + 20  # ten from others


def test_those_who_give_up_a_weapon_take_another_or_are_said_to_have_none():
    swapped = done("give the swords to axe wielders")
    assert (swapped.people["item"][having(ARMY, "sword"), WEAPON] > 0).sum() >= 100
    assert "with no weapon" in assign(ARMY, "give the swords to the unarmed").lines[-1]


def test_spare_gear_is_taken_from_nobody():
    after = done("give the spare horses to Right Wing")
    assert having(after, "horse")[having(ARMY, "horse")].all()
    assert having(after, "horse").sum() == ARMY.books()["horse"]


def test_nobody_swaps_good_armour_for_worse():
    assert having(done("give padded to everyone"), "mail").sum() == having(ARMY, "mail").sum()


def test_a_new_archer_keeps_his_weapon_by_him_and_an_old_one_hands_in_his_arrows():
    after = done("give 5 bows to spear wielders; take the bows from Centre")
    assert (after.people["item"][having(ARMY, "spear") & having(after, "bow"), 1] > 0).all()
    assert not after.people["arrows"][among(after, "Centre")].any()


@pytest.mark.parametrize(
    ("who", "count"),
    [
        ("100 of Left", 100),
        ("half of everyone", 400),
        ("10% of the army", 80),
        ("the 40 least skilled", 40),
        ("the most skilled 1 of Centre", 1),
        ("the most skilled", 200),
        ('Left and "right wing"', 533),
        ("axe wielders in Left", (having(ARMY, "axe") & among(ARMY, "Left")).sum()),
        ("archers", having(ARMY, "bow").sum()),
        ("the mounted", having(ARMY, "horse").sum()),
    ],
)
def test_who(who, count):
    assert done(f"move {who} to a new group called Old Guard").head_counts()["Old Guard"] == count


def test_skill_with_the_bow_is_what_counts_for_bows():
    after = done("give the bows to the most skilled")
    aim = ARMY.people["missile"]
    assert aim[having(after, "bow")].min() >= aim[~having(after, "bow")].max()


def test_a_query_names_gear():
    asked = done("give [armours CONTAIN WITH stop_chance > 0.6] to Left")
    assert asked == done("give plate to Left") == done("give [knight WEARS] to Left") != ARMY


def test_groups_and_lieutenants():
    after = done("rename left as Van. post tom cole to centre. move Right wing into Van")
    assert after.head_counts() == {"Van": 533, "Centre": 267}
    assert [each.group for each in after.lieutenants] == ["Van", "Centre"]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("give 900 horses to everyone", "only 3. horses to be had"),
        ("give 31 spare horses to Left", "only 30 horses to spare"),
        ("give elephants to Left", "the army has no elephants"),
        ("give horses to 200 of Left", "horses for only 38 such people"),
        ("move 300 of Left into Centre", "only 267 such people"),
        ("give mail to lance wielders", "nobody among the lance wielders"),
        ("divide mail between Left and left", "the same people"),
        ("give hroses to Left", "Did you mean 'horses'"),
        ("give horses to swrod wielders", "Did you mean 'sword wielders'"),
        ("give horses to", "Go on with who"),
        ("give 0 horses to Left", "none at all"),
        ("move 120% of Left into Centre", "over 100%"),
        ("make half of Left a new group centre", "already a group"),
        ("move Left as all", "cannot name a group"),
        ("give [knight COUNTERS] to Left", "finds no gear"),
        ("give [sword, mail] to Left", "more than one sort"),
        ("take plate from Left", "no plate among Left"),
        ("give mail to Left; give lances to Left", "sentence 2: the army has no lances"),
        ("  ", "nothing is asked for"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(text, why):
    with pytest.raises(InputError, match=why):
        assign(ARMY, text)
    assert army() == ARMY


def test_groups_are_limited():
    full = done(";".join(["make 1 of Left a new group"] * (MOST_GROUPS - 3)))
    with pytest.raises(InputError, match="at most"):
        assign(full, "make 1 of Left a new group")


def test_standing_rules_use_the_same_group_again_and_skip_what_cannot_be_met():
    first = assign(ARMY, LONG_WAY + " make 5 of Left a new group called No 2")
    rules = ["give lances to Riders", first.rule]
    again, notes = apply_standing(first.roster, rules)
    assert again.groups == first.roster.groups and again.head_counts()["No 2"] == 10
    assert "no lances" in notes[0] and "join Riders" in notes[1]


@pytest.mark.parametrize(
    ("text", "offer"),
    [
        ("gi", "give"),
        ("give the hea", "heavy armour"),
        ("give heavy ", "armour"),
        ("give horses to the most skilled of the sw", "sword wielders"),
        ("give horses to sword w", "wielders"),
        ("give horses to right ", "wing"),
        ("move Left as Van; give mail to v", "Van"),
        ("post a", "Ada Reed"),
    ],
)
def test_completion(text, offer):
    assert complete(text, ARMY) == [offer]


SMALL = army(60, {"horse": 4, "mail": 5, "plate": 2, "bow": 6, "sword": 3, "lance": 2})


@pytest.mark.parametrize("seed", range(4))
def test_whatever_completion_leads_to_is_understood_and_balances(seed):
    roster, random = SMALL, Random(seed)
    for _ in range(60):
        text = ""
        while (word := random.choice(complete(text, roster) or ["Guard"])) != "then":
            text += f"{word} "
            assert len(text) < 600, text
        try:
            roster = done(text, roster)
        except InputError as error:
            assert "belong" not in error.cause and " is not " not in error.cause, text
        people = roster.people
        assert ((people["item"] > 0) == (people["condition"] > 0)).all()
        assert all(roster.head_counts().values())
        assert np.array_equal(people["melee"], SMALL.people["melee"])


WORDS = [phrase.text for phrase in phrases(SMALL)] + ["3", "50%", '"', "[", "]", ";", "[*]", ","]


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=8))
def test_any_text_is_done_or_refused(words):
    for text in (" ".join(words), "give " + " ".join(words), "move Left as " + "".join(words)):
        complete(text, SMALL)
        with suppress(InputError):
            done(text, SMALL)


def test_the_manual_s_sentences_are_all_carried_out():
    page = (Path(__file__).parents[3] / "docs" / "assignments.md").read_text("utf-8")
    sentences = page.partition("```assignment\n")[2].partition("```")[0].splitlines()
    roster = ARMY
    for sentence in sentences:
        before, roster = roster, done(sentence, roster)
        assert roster != before, sentence
    assert len(sentences) > 5


def test_completion_offers_only_what_the_army_has():
    offers = complete("give ", ARMY)
    assert offers[0] == "horses" and "lances" not in offers


def test_a_kind_of_gear_is_whatever_its_query_finds():
    def ruled(query):
        return replace(ARMY, rules=load_rules({"gear_kinds": {"heavy_armour": query}}))

    assert done("give heavy armour to Left", ruled("knight WEARS")) == done("give plate to Left")
    with pytest.raises(InputError, match="gear_kinds.heavy_armour: query"):
        assign(ruled("knight WAERS"), "give heavy armour to Left")


def test_nothing_is_offered_for_a_line_too_long_to_carry_out():
    assert complete("give" + " " * 900, ARMY)
    assert complete("give" + " " * 1000, ARMY) == []
