def test_a_press_moves_the_hand_and_names_the_effect(tower):
    player = tower()
    player.choose("Clock keeper", "2")
    answer = player.press("2")
    assert (answer["moves"], answer["hand"]) == (["clock 2"], 60)
    assert "Cat 2 pet Take or steal a pet" in player.text


def test_the_third_fragment_is_called_and_can_be_undone(tower):
    player = tower("clock players=2")
    answer = player.press(*"221" * 3)
    assert answer["game"]["state"]["winner"] == 1
    assert "wins with the whole amulet" in answer["said"]
    assert player.press("back")["hand"] == 120


def test_fragments_and_the_hand_can_be_corrected(tower):
    player = tower("clock players=2")
    player.press("menu")
    assert player.choose("Correct", "Amulets", "Cat 2", "2")["moves"] == ["fix amulets 2 2"]
    player.press("menu")
    assert player.choose("Correct", "Hand", "5 reroll")["hand"] == 300
