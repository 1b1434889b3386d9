"""The rules, a topic at a time. A step speaks its topic's first paragraph."""

from typing import NamedTuple

from firmware.play import N_


class Topic(NamedTuple):
    """One page of the rules."""

    title: str
    paragraphs: tuple[str, ...]


def _topic(title: str, *paragraphs: str) -> Topic:
    return Topic(title, paragraphs)


_ROUND = {
    "setup": _topic(
        N_("Set-up"),
        N_("Take the scenario's sheet. It lists the tiles, tokens and cards that you need."),
        N_("Join the tiles as the sheet shows, and put its doom and monsters on them."),
        N_("Shuffle this scenario's event cards, and stand them face down in the holder."),
        N_(
            "Shuffle the rest of the sheet's monsters into a deck, ready side up. Those already "
            "on the map are part of its list."
        ),
        N_("Put the scenario's mythos tokens in a cup that you cannot see into."),
        N_("Make the headline deck from 13 cards, taken at random."),
        N_(
            "Shuffle the items, the allies and the spells, each apart. Turn up 5 items: they are "
            "the display. Sort special cards and conditions alphabetically."
        ),
        N_("Sort the tokens into 6 pools: damage, horror, focus, money, clue or doom, remnants."),
        N_("Keep the archive cards within reach, in order of number."),
        N_(
            "Everyone takes a figure, a reference card, an activation token, and the cards and "
            "money on their sheet. One of the tokens marks the leader. Figures go on the "
            "starting space."
        ),
        N_(
            "Spawn 3 clues, and spread doom once. Then follow the sheet: add its archive cards "
            "to the codex, read them, and shuffle its anomaly deck if it has one."
        ),
    ),
    "difficulty": _topic(
        N_("Difficulty"),
        N_("Story swaps 1 doom token in the cup for a blank. Challenge swaps 1 blank for a doom."),
    ),
    "action": _topic(
        N_("Action phase"),
        N_(
            "In any order, each investigator takes up to 2 different actions, then turns their "
            "token to its inactive side."
        ),
        N_(
            "No action is taken twice in a round. One that an effect grants is on top of the 2, "
            "and is taken at once, in any phase."
        ),
        N_("An engaged investigator may only focus, attack or evade."),
        N_("A delayed investigator's figure lies down. Standing it up costs 1 action."),
    ),
    "activate": _topic(
        N_("Monsters activate"),
        N_(
            "In any order, each ready monster follows its activation text. Engaged and "
            "exhausted monsters are not ready."
        ),
        N_("It takes a shortest path toward its destination or prey, by its speed at most."),
        N_("Of several targets it takes the nearest. You settle any tie."),
        N_("It engages an investigator on its way: its prey if there, or else whom you choose."),
        N_("One that moves directly goes straight to its destination."),
    ),
    "strike": _topic(
        N_("Monsters attack"),
        N_(
            "Starting with the leader's, each engaged monster deals its damage and horror. "
            "Ready and exhausted monsters deal none."
        ),
    ),
    "ready": _topic(
        N_("Monsters ready"),
        N_(
            "Each exhausted monster becomes ready, and at once engages an investigator in its "
            "space. It does not attack this round."
        ),
        N_("It takes its prey if there, or else whom you choose."),
    ),
    "encounter": _topic(
        N_("Encounter phase"),
        N_(
            "In any order, everyone who is not engaged resolves one card from the deck for "
            "their space: neighbourhood, street or anomaly."
        ),
        N_(
            "An ordinary card goes under its deck. An event whose clue you gained goes face up "
            "on the event discards. If you did not gain it, shuffle the event with the top 2 "
            "cards of its neighbourhood deck."
        ),
        N_("After the last encounter, all activation tokens turn active."),
    ),
    "mythos": _topic(
        N_("Mythos phase"),
        N_(
            "From the leader on, each player draws 2 tokens, even with no investigator. Resolve "
            "each before you draw the next."
        ),
        N_(
            "Drawn tokens stay out. They all go back when a draw finds the cup empty, even "
            "between one player's two. The codex may add or remove tokens."
        ),
    ),
    "end": _topic(
        N_("The end"),
        N_("The codex tells when clues win the game, and when doom loses it."),
        N_("You also lose when no investigator is left to play."),
    ),
}

_ACTIONS = {
    "move": _topic(
        N_("Move"),
        N_(
            "Go up to 2 spaces. Up to 2 more cost a dollar each. If you enter a ready monster's "
            "space, you stop there, engaged."
        ),
        N_(
            "An exhausted monster does not stop you. Nor does one that is engaged with somebody "
            "else, unless it is massive."
        ),
    ),
    "gather": _topic(N_("Gather"), N_("Take 1 dollar from the pool.")),
    "focus": _topic(
        N_("Focus"),
        N_(
            "Take a focus token, which adds 1 to its skill. You may hold one for each skill, "
            "up to your focus limit."
        ),
        N_("At your limit you may still focus, and then discard down to it."),
    ),
    "ward": _topic(
        N_("Ward"),
        N_(
            "Test lore. For each success, remove 1 doom from your space. If you remove 2 or "
            "more, gain 1 remnant."
        ),
    ),
    "research": _topic(
        N_("Research"),
        N_("Test observation. For each success, put 1 of your clues on the scenario sheet."),
    ),
    "attack": _topic(
        N_("Attack"),
        N_(
            "Engage a monster in your space, and test strength with its attack modifier. Each "
            "success deals it 1 damage."
        ),
        N_(
            "It may be another player's monster, or an exhausted one. Sources differ on whether "
            "an exhausted one is then engaged."
        ),
        N_(
            "When its damage reaches its health, it is slain: put it on top of the monster "
            "deck, and gain 1 remnant if it bears that icon."
        ),
    ),
    "evade": _topic(
        N_("Evade"),
        N_(
            "Test observation, with the worst evade modifier among your monsters. Each success "
            "disengages and exhausts one of them."
        ),
        N_("Lay it in your space, grey side up."),
        N_("If you evade them all, take 1 more action, one that you have not yet taken."),
    ),
    "trade": _topic(
        N_("Trade"),
        N_(
            "Investigators in your space may exchange allies, items, spells, money, clues and "
            "remnants with you."
        ),
    ),
    "component": _topic(
        N_("Component action"), N_("Use an ability marked Action on your sheet or a card.")
    ),
    "stand": _topic(N_("Stand up"), N_("Stand your figure up. You are no longer delayed.")),
}

_TOKENS = {
    "doom": _topic(
        N_("Spread doom"),
        N_(
            "Take the bottom card of the event deck, and discard it. For each doom icon on it, "
            "put 1 doom in the space shown."
        ),
        N_("Doom that is meant for a street goes to a neighbourhood space beside it."),
    ),
    "monster": _topic(
        N_("Spawn monster"),
        N_(
            "Take the bottom card of the monster deck. Its ready side says where it goes. It "
            "engages an investigator there at once."
        ),
    ),
    "clue": _topic(
        N_("Spawn clue"),
        N_(
            "Take the top card of the event deck. Put 1 clue in the middle of its "
            "neighbourhood. Shuffle the card with the top 2 of that neighbourhood's deck, and "
            "put all three back on top."
        ),
    ),
    "headline": _topic(
        N_("Read headline"),
        N_("Resolve the top card of the headline deck. Discard it, unless it is a rumour."),
        N_("A rumour goes in the codex. There is only ever one: a new rumour replaces the old."),
        N_("Once the deck is empty, put 1 doom on the scenario sheet instead."),
    ),
    "gate": _topic(
        N_("Gate burst"),
        N_(
            "Take the top card of the event deck. Put 1 doom in each of the 3 spaces of its "
            "neighbourhood, and discard it. Then shuffle the event discards, and put them under "
            "the event deck."
        ),
        N_("A mystery is a fourth space of its neighbourhood: there, choose 3 of the 4."),
    ),
    "reckoning": _topic(
        N_("Reckoning"),
        N_(
            "In any order, resolve all reckoning effects: on the scenario sheet, in the codex "
            "and on the investigators' cards."
        ),
        N_("An effect that arrives during a reckoning waits for the next one."),
        N_("Doom that is meant for a street goes to a neighbourhood space beside it."),
    ),
    "blank": _topic(N_("Blank"), N_("Nothing happens.")),
    "spread": _topic(
        N_("Spread terror"),
        N_(
            "Attach a terror card to the neighbourhood of the unstable space, and add a terror "
            "marker there."
        ),
        N_("With no terror card left, the scenario sheet takes 1 doom instead."),
        N_("In that neighbourhood, a terror card is met before the usual encounter."),
    ),
}

_THE_REST = {
    "test": _topic(
        N_("Tests"),
        N_(
            "Throw a die for each point of skill, counting focus, modifiers, assets and other "
            "effects. Always throw at least 1. Each 5 or 6 is a success."
        ),
        N_("The assets that you use may take 2 hands at most."),
    ),
    "reroll": _topic(
        N_("Rerolls"),
        N_("Spend any focus token, or a clue, to reroll 1 die. You may do so again and again."),
        N_("Cards may also add a die, add 1 to a die, or reroll all the dice."),
    ),
    "luck": _topic(
        N_("Blessed, cursed"),
        N_("Blessed, you also succeed on a 4. The blessing ends when you fail a test."),
        N_("Cursed, you succeed only on a 6. The curse ends when you pass a test."),
        N_("If you would gain one while you have the other, just discard the one that you have."),
        N_("Rex Murphy succeeds only on a 6, and can be neither blessed nor cursed."),
    ),
    "defeat": _topic(
        N_("Defeat"),
        N_("You are defeated when your damage reaches your health, or your horror your sanity."),
        N_(
            "Discard your cards and tokens. Your monsters are disengaged and exhausted. Put 1 "
            "doom on the scenario sheet."
        ),
        N_("The same goes for a devoured investigator, and for a retired one, but for the doom."),
    ),
    "replace": _topic(
        N_("New investigator"),
        N_(
            "At the end of the round, whoever lost their investigator takes a new one, with its "
            "cards and money, on the starting space. One who has been played cannot come back."
        ),
    ),
    "assets": _topic(
        N_("Assets"),
        N_("Allies, items, spells, talents and conditions are assets."),
        N_(
            "An asset can take damage and horror for you, up to the values on it, and is then "
            "discarded. It cannot take direct damage."
        ),
        N_("One blow's damage goes to one asset at most, and so does its horror."),
    ),
    "spells": _topic(
        N_("Spells"),
        N_("To cast a spell, suffer the horror shown on it, less 1 for each remnant you spend."),
    ),
    "display": _topic(
        N_("The display"),
        N_("The display always has 5 items: replace at once any that leaves."),
        N_("If you may buy and buy nothing, you may discard 1 or 2 of them."),
        N_("When you gain an item, you may draw it from the deck instead."),
    ),
    "anomalies": _topic(
        N_("Anomalies"),
        N_("An anomaly opens in a neighbourhood that has 3 doom in one space, or 5 in all."),
        N_(
            "From then on, that neighbourhood's new doom goes on the scenario sheet, and its "
            "encounters come from the anomaly deck."
        ),
        N_("The anomaly closes when no doom is left there."),
    ),
    "outbreaks": _topic(
        N_("Outbreaks"),
        N_(
            "A space that reaches 4 doom breaks out: it loses 3. Each other space of its "
            "neighbourhood takes 1, and so does the scenario sheet."
        ),
    ),
    "terror": _topic(
        N_("Terror"),
        N_(
            "A neighbourhood that reaches 6 doom breaks out: empty one of its spaces, and spread "
            "terror there. The scenario sheet takes 1 doom."
        ),
    ),
    "events": _topic(
        N_("No event left"),
        N_(
            "If you need an event card and the deck is empty, put 1 doom on the scenario sheet "
            "instead, and make a new deck of the discards."
        ),
    ),
    "unstable": _topic(
        N_("Unstable space"),
        N_(
            "The last event discarded marks the unstable space with its doom icon. With no "
            "discards, it is the starting space."
        ),
    ),
}

TOPICS = _ROUND | _ACTIONS | _TOKENS | _THE_REST
