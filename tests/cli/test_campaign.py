import json

import pytest

SHORT = ("--set", "campaign.scale_share=0.05", "--set", "campaign.ruin=7000")


def test_an_automatic_campaign_prints_one_json_value_and_repeats(cli):
    arguments = ("campaign", "--auto", "--json", "--seed", 3, "--difficulty", 5, *SHORT)
    first = cli(*arguments)
    result = json.loads(first.out)
    assert first.status == 0 and "The road" in first.err
    assert [result[key] for key in ("format", "seed", "difficulty", "won")] == [1, 3, 5, False]
    opening = result["battles"][0]
    assert list(opening) == ["type", "won", "start", "alive", "enemy", "raiders"]
    assert opening["start"] == 400 > opening["alive"]
    assert cli(*arguments).out == first.out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--json"], "Add --auto"),
        (["--auto", "--difficulty", 0], "Give 1 to 5"),
        (["--auto", "--seed", -1], "seed"),
        (["--auto", "--set", "campaign.scale=0.5"], "Did you mean 'scale_share'"),
        (["--auto", "--set", "campaign.scale_share"], "KEY=VALUE"),
    ],
)
def test_bad_input_exits_2_with_a_remedy(cli, arguments, words):
    result = cli("campaign", *arguments)
    assert (result.status, result.out) == (2, "") and words in result.err
