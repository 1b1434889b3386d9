"""For the tests of any game, ours or a plug-in. The tower never imports this."""
