import { load } from "mapstage";

const mapstage = await load();
const world = mapstage.pipeline("endless").world("my world");
const [x, y] = world.start();
for (const left of [x - 64, x]) {
  const chunk = world.window([left, y, 64, 64]);
  console.log(chunk.legend("ground"), chunk.cells("ground").length);
  chunk.free();
}
