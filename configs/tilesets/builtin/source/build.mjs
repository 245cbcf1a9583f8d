// Draws the built-in atlases and writes their description: `node build.mjs`. Needs ImageMagick's `convert`.

import { SIZE } from "./canvas.mjs";
import { ATLASES } from "./catalogue.mjs";
import { writeTileset, ZOOM } from "./writer.mjs";

writeTileset(
  new URL("../../builtin.yaml", import.meta.url),
  [
    "# The built-in art. Written by builtin/source/build.mjs: change that, not this.",
    "name: mapstage",
    `tile_size: ${SIZE * ZOOM}`,
  ],
  Object.entries(ATLASES).map(([name, entries]) => ({ image: `builtin/${name}.png`, entries })),
);
