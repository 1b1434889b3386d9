from collections import Counter

from core.spooky.box import GRIMOIRE


def conserved(rules, state, park_is_paid_for=True):
    box = rules.box
    for deck, cards in enumerate(box.decks):
        assert state.hidden(deck) == len(state.unseen[deck])
        assert not Counter(state.unseen[deck]) - Counter(cards)
    seen = Counter(
        effect
        for cards, unseen in zip(box.decks, state.unseen, strict=True)
        for card in (Counter(cards) - Counter(unseen)).elements()
        for effect in card.split("+")
    )
    bought = box.park[: len(box.park) - state.park]
    assert sum(house.ghosts - house.pets for house in state.houses) == seen["ghost"] + len(bought)
    paid = seen["clue"] - sum(house.clues for house in state.houses)
    assert paid == sum(bought) if park_is_paid_for else 0 <= paid <= sum(bought)
    assert sum(house.amulets for house in state.houses) <= 9
    assert 0 <= state.stray_pets <= 3
    assert min(*state.town, state.park, state.hidden(GRIMOIRE)) >= 0
    assert all(min(*house.cards, house.pets, house.clues) >= 0 for house in state.houses)
