from firmware.testing.player import Answer, Clock, Player, playing

__all__ = ["Answer", "Clock", "Player", "playing"]
