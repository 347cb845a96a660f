import { type Integer, type Rect, borrow, decimal, rectOf, sidesOf, upTo } from "./values.js";
import * as wasm from "./wasm.js";

/** Red, green and blue, from 0 to 255. */
export type Colour = readonly [number, number, number];

/** By default a picture has the whole pattern and a margin, in at most 800×800 pixels. */
export interface PictureOptions {
  /** The cells to show. */
  region?: Rect<Integer>;
  /** Exactly this many pixels, which the region fills unless a zoom is set. */
  size?: readonly [width: number, height: number];
  /** The region's shape, at the closest zoom that fits in this many pixels. */
  maxSize?: readonly [width: number, height: number];
  /** Pixels to a cell's side: a whole number, or one over a power of two such as `"1/2^100"`. */
  zoom?: Integer;
  /** In place of the rule's. */
  colours?: readonly [live: Colour, dead: Colour];
  /** Whether faint lines part cells that are 5 or more pixels wide. By default they do. */
  gridLines?: boolean;
}

/** A picture. `new ImageData(data, width)` puts it on a canvas. */
export interface Pixels {
  width: number;
  height: number;
  /** Red, green, blue and opacity, row by row. */
  data: Uint8ClampedArray<ArrayBuffer>;
  /** The zoom that was asked for or chosen, such as `"8"` or `"1/16"`. */
  zoom: string;
  /** The cells that are in view, wholly or in part. */
  region: Rect;
}

/** @internal */
export function draw(
  subject: wasm.Pattern | wasm.Heat,
  { region, size, maxSize, zoom, colours, gridLines = true }: PictureOptions,
): Pixels {
  const side = (pixels: number): number => upTo(2 ** 32 - 1, pixels, "a picture's side");
  const isFraction = typeof zoom === "number" && zoom > 0 && zoom < 1 && Number.isInteger(1 / zoom);
  const picture = new wasm.Picture(
    region && sidesOf(region),
    size && Uint32Array.from(size, side),
    maxSize && Uint32Array.from(maxSize, side),
    isFraction ? `1/${BigInt(1 / zoom)}` : zoom === undefined ? zoom : decimal(zoom),
    colours && Uint8Array.from(colours.flat(), (level) => upTo(255, level, "a colour's level")),
    gridLines,
  );
  const raster = borrow(picture, () => subject.draw(picture));
  return borrow(raster, () => ({
    width: raster.width(),
    height: raster.height(),
    data: new Uint8ClampedArray(raster.toPixels().buffer as ArrayBuffer),
    zoom: raster.zoom(),
    region: rectOf(raster.region()),
  }));
}
