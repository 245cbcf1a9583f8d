note: not for players
