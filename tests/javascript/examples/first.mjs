import { load } from "mapstage";

const mapstage = await load();
const map = mapstage.generate("caves", { seed: 7, set: { "parameters.size": [60, 30] } });

const [, , width, height] = map.area;
const walkable = map.cells("walkable", map.area);
for (let y = 0; y < height; y++) {
  const row = walkable.subarray(y * width, (y + 1) * width);
  console.log(Array.from(row, (open) => (open ? "." : "#")).join(""));
}
console.log(map.hash, map.layers);

const { json, images } = map.tiled();
console.log(json.layers.length, Object.keys(images));
map.free();
