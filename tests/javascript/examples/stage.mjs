import { load } from "mapstage";

const mapstage = await load();
mapstage.addStage(
  {
    name: "boulders",
    settings: [
      { name: "count", type: "integer", default: 10, min: 0, max: 100 },
      { name: "tile", type: "tile", default: "stone" },
    ],
  },
  (turn) => {
    const [, , width, height] = turn.area;
    for (let left = turn.settings.count, tries = 0; left > 0; tries++) {
      if (tries === 1000) turn.fail("there is no room for the boulders");
      left -= turn.put("tile", [[turn.randomInt(0, width - 1), turn.randomInt(0, height - 1)]]);
    }
  },
);
mapstage.addFile("level.yaml", "{extends: battle_tank, stages: [{use: boulders, count: 20}]}");
console.log(mapstage.generate("level.yaml", { seed: 7 }).hash);
