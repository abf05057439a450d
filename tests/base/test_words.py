from command.base.words import capital, clock, counted


def test_times_counts_and_names():
    assert [clock(seconds) for seconds in (0, 59.9, 6001)] == ["00:00", "00:59", "100:01"]
    assert [counted(n, "knife") for n in (0, 1, 1200)] == ["0 knives", "1 knife", "1,200 knives"]
    assert capital("left II") == "Left II"
