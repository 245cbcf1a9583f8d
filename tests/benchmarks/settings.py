"""Stages with settings that no built-in config has, on small, large and thin maps.

Each figure is the CPU time of one whole run, in ms. The last column sets a cell of 1024² beside one
of 512², so much more than 1 means worse than linear. Arguments choose cases by a part of the name.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import PROGRAM

SIZES = [(128, 128), (512, 512), (1024, 1024), (8192, 32), (32, 8192)]

MEADOW = "{use: grass, layers: {grass: ground}}"
CAVES = "{use: cellular}, {use: connect, width: 2}, {use: spawns}"
ROOMS = "{use: bsp}, {use: spawns}"
HILLS = """{use: noise, scale: 24}, {use: biomes, biomes: [{tile: water, max: {height: 330}},
    {tile: hill, min: {height: 600}, cost: 4}, {tile: grass}]}, {use: connect}, {use: spawns}"""
FREE = "{use: free_cells}"
TOWNS = FREE + ", {id: towns, use: scatter, tile: none, points: towns, spacing: 30}"
NETWORK = "from: towns, to: towns, waypoints: 0"
CAMPS = "{id: camps, use: spawns, count: {enemy_start: 12}}"
HUT = "{rows: ['###', '#.#', '#.#']}"
ROADS = ["astar", "spline", "network", "walk", "maze"]

CASES = {
    "cellular, rooms": "{use: cellular, rooms: true, steps: 12}",
    "connect, crumbs": "{use: cellular, fill: 0.55, steps: 1}, {use: connect, min_area: 0}",
    "connect, width 4": "{use: cellular}, {use: connect, width: 4}",
    "bsp, small rooms": "{use: bsp, room_size: [3, 5], loops: 1}",
    "bsp, locks": ROOMS + ", {use: locks, count: 20, prefer: rooms.depth > 3}",
    "spawns, 40": CAVES + ", {id: more, use: spawns, count: {enemy_start: 40}}",
    "spawns, by area": HILLS + ", {id: more, use: spawns, count: {players: map.area / 2000}}",
    "spawns, far rooms": "{use: bsp}, {use: spawns, enemy: far_room, count: {enemy_start: 20}}",
    "spawns, many rooms": """{use: bsp},
        {use: spawns, enemy: random_room, count: {enemy_start: map.area / 4000}}""",
    "spawns, nearest": "{use: cellular}, {use: spawns, enemy: nearest, count: {enemy_start: 100}}",
    **{f"road_{road}, caves": f"{CAVES}, {{use: road_{road}}}" for road in ROADS},
    **{f"road_{road}, hills": f"{HILLS}, {{use: road_{road}}}" for road in ROADS},
    **{
        f"road_{road}, towns": f"{HILLS}, {TOWNS}, {{use: road_{road}, {NETWORK}}}"
        for road in ROADS
    },
    "road, rooms joined": ROOMS + ", {use: road_astar, from: rooms, to: rooms, waypoints: 0}",
    "road, towns, waypoints": f"{HILLS}, {TOWNS}, {{use: road_astar, from: towns, to: towns}}",
    "road, towns to one": f"{HILLS}, {TOWNS}, {{use: road_astar, from: towns, waypoints: 0}}",
    "road, 12 lanes": f"{HILLS}, {CAMPS}, {{use: road_astar, waypoints: 0}}",
    "road, 12 apart": f"{MEADOW}, {CAMPS}, {{use: road_astar, waypoints: 0, lanes: apart}}",
    "road, wide": MEADOW + ", {use: road_astar, width: 3, waypoints: 12}",
    "road, bridges": HILLS + ", {use: road_astar, bridge: [water], waypoints: 0}",
    "road, 200 waypoints": HILLS + ", {use: road_astar, waypoints: 200}",
    "river": HILLS + ", {use: river, spacing: 6}",
    "scatter, dense": f"{CAVES}, {FREE}, {{use: scatter, tile: stone, spacing: 1.5}}",
    "scatter, count": f"{CAVES}, {FREE}, {{use: scatter, tile: stone, count: map.area / 100}}",
    "scatter, table": f"""{ROOMS}, {FREE}, {{use: scatter, tile: none, points: foes, table: [
        {{properties: {{kind: rat}}, where: rooms.depth < 9}},
        {{properties: {{kind: ogre}}, where: 'walk(player_start) > 20'}}]}}""",
    "scatter, sites": f"""{HILLS}, {FREE},
        {{use: scatter, regions: sites, size: [6, 5], spacing: 12}}""",
    "items": f"{CAVES}, {FREE}, {{use: items, tile: stone, clusters: map.area / 200}}",
    "prefab": f"{CAVES}, {FREE}, {{use: prefab, spacing: 7, pieces: [{HUT}]}}",
    "towers, patrol, waves": f"""{CAVES}, {{use: road_astar}}, {FREE}, {{use: towers, count: 40}},
        {{use: patrol, routes: 20}}, {{use: waves, count: 30}}""",
    "paint": HILLS + ", {use: paint, tile: sand, where: 'near(water, 3) and chance(0.5)'}",
    "paint, walls": HILLS + ", {use: paint, tile: wall, where: 'hill and chance(0.3)'}",
    "field": HILLS + ", {use: field, value: 'distance(water) * 3 + height / 7 + x % 5'}",
    "symmetry": HILLS + ", {use: road_astar}, {use: symmetry, mode: left_right}",
    "within, cellular": HILLS + ", {use: cellular, within: hill}",
    "within, bsp": MEADOW + ", {use: bsp, within: 'x > 8 and y > 8'}",
    "each room, scatter": f"""{ROOMS}, {FREE},
        {{use: group, each: rooms, stages: [{{use: scatter, tile: barrel, away: {{door: 1}}}}]}}""",
    "each hill, caves": f"""{HILLS}, {{use: group, each: hill, min_size: 6,
        stages: [{{use: cellular}}, {{use: connect}}]}}""",
}


def run(config, size, program=PROGRAM, seed=1):
    """The CPU time in ms, and the map's hash or else the error."""
    words = [program, "generate", config, f"--set=parameters.size={list(size)}", f"--seed={seed}"]
    with subprocess.Popen(
        [*words, "--format=hash", "--jobs=1"], stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ) as process:
        output = process.stdout.read().decode()
        _, status, usage = os.wait4(process.pid, 0)
    return (usage.ru_utime + usage.ru_stime) * 1000, output, status == 0


def write_config(folder, stages):
    config = Path(folder, "case.yaml")
    config.write_text(f"stages: [{{use: parameters}}, {stages}]\n")
    return config


def main():
    print(f"{'ms':<24}" + "".join(f"{f'{w}×{h}':>11}" for w, h in SIZES) + f"{'growth':>8}")
    with tempfile.TemporaryDirectory() as folder:
        for name, stages in CASES.items():
            if sys.argv[1:] and not any(word in name for word in sys.argv[1:]):
                continue
            results = [run(write_config(folder, stages), size) for size in SIZES]
            cells = "".join(f"{ms:11.0f}" if ok else f"{'failed':>11}" for ms, _, ok in results)
            print(f"{name:<24}{cells}{results[2][0] / results[1][0] / 4:8.1f}", flush=True)


if __name__ == "__main__":
    main()
