// Pictures for the page to lay on each other.

import { transfer } from "comlink";

import type { Colour, Heat, Pattern, Pixels, Rect } from "../../src/index.js";

/** The cells that are wanted, with a pixel for each square of 2^`level` of them a side. */
export interface Shot {
  region: Rect;
  level: number;
}

export interface Sprite extends Shot {
  bitmap: ImageBitmap;
  opacity: number;
}

export interface Frame {
  sprites: Sprite[];
  /** That of the selection or the hand. */
  box?: Rect;
  /** Whether the box, and all sprites but the first, move with what is carried. */
  isCarried?: boolean;
}

/** How a sprite looks. By default it has the rule's colours, and hides what is beneath it. */
export interface Look {
  /** For every state. Dead cells are then clear. */
  tint?: Colour;
  /** The colour that is left clear. */
  clear?: Colour;
  opacity?: number;
}

const BLACK: Colour = [0, 0, 0];

/** The pixels are taken at once, so `subject` may be freed before the sprite is ready. */
export async function spriteOf(
  subject: Pattern | Heat,
  { region, level }: Shot,
  { tint, clear = tint && BLACK, opacity = 1 }: Look = {},
): Promise<Sprite> {
  const colours = tint && ([tint, BLACK] as const);
  const pixels = subject.toPixels({ region, zoom: `1/2^${level}`, colours });
  if (clear) leaveClear(pixels, clear);
  const bitmap = await createImageBitmap(new ImageData(pixels.data, pixels.width));
  return { bitmap, region, level, opacity };
}

/** The colour of `subject` where nothing is or was. */
export function backgroundOf(subject: Pattern | Heat): Colour {
  const { x = 0n, y = 0n } = subject.boundingBox ?? {};
  const region = { x: x - 1n, y, width: 1n, height: 1n };
  const [red = 0, green = 0, blue = 0] = subject.toPixels({ region, zoom: 1 }).data;
  return [red, green, blue];
}

/** Hands the sprites to the page without a copy. */
export async function frameOf(
  pending: Promise<Sprite>[],
  rest: Omit<Frame, "sprites"> = {},
): Promise<Frame> {
  const sprites = await Promise.all(pending);
  return transfer(
    { ...rest, sprites },
    sprites.map(({ bitmap }) => bitmap),
  );
}

function leaveClear({ data }: Pixels, colour: Colour): void {
  const pixels = new Uint32Array(data.buffer);
  const [unwanted] = new Uint32Array(Uint8Array.of(...colour, 255).buffer);
  for (let at = 0; at < pixels.length; at += 1) if (pixels[at] === unwanted) pixels[at] = 0;
}
