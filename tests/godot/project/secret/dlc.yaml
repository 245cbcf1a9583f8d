extends: battle_tank # not for players
