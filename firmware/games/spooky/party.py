from firmware.games.spooky.setup import Party as Party
