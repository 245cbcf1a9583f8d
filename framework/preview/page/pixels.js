// Reads a picture in the form that src/pixels.hpp describes.
/** @import {Pixels} from "./types.js" */

/**
 * @param {ArrayBuffer} bytes
 * @returns {Pixels}
 */
export function unpackPixels(bytes) {
  const words = new Int32Array(bytes, 0, bytes.byteLength >> 2);
  const [x, y, corner, across, down, cells] = words;
  const [width, height, blockWidth, blockHeight, lookCount] = words.subarray(6);
  const firstChoice = 11;
  const blockSize = blockWidth * blockHeight;
  const firstLook = firstChoice + (width * height) / blockSize;

  const image = new ImageData(width, height);
  const out = new Int32Array(image.data.buffer);
  for (let row = 0, to = 0; row < height; row++) {
    let choice = firstChoice + Math.floor(row / blockHeight) * (width / blockWidth);
    const inBlock = firstLook + (row % blockHeight) * blockWidth;
    for (let left = 0; left < width; left += blockWidth) {
      const from = inBlock + words[choice++] * blockSize;
      for (let column = 0; column < blockWidth; column++) out[to++] = words[from + column];
    }
  }

  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d", { alpha: false })?.putImageData(image, 0, 0);
  return {
    canvas,
    first: { x, y },
    box: {
      x: (-corner * cells) / across / 2,
      y: 0,
      width: (width * cells) / across,
      height: (height * cells) / down,
    },
    note: new TextDecoder().decode(bytes.slice(4 * (firstLook + lookCount * blockSize))),
  };
}
