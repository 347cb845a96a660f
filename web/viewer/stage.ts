// The canvas. The worker draws frames, and the page moves and scales the last one at once.

import type { Rect } from "../src/index.js";
import { Camera, type Point, type Pose, each, rectOf } from "./camera.js";
import { find } from "./dom.js";
import { attempt } from "./messages.js";
import type { Player } from "./player.js";

/** A frame of a pattern at rest reaches so many pixels beyond the view, ready for panning. */
const MARGIN = 192;
/** Cells have lines between them from this zoom on. */
const LINES_FROM = 3;
/** A frame is not shown if it has to be scaled by 2 to more than this power. */
const MAX_RESCALING = 12;

interface Frame {
  bitmap: ImageBitmap;
  region: Rect;
  level: number;
}

export interface View extends Pose {
  follows: boolean;
}

/** Sends "view" when the camera has moved, or following has started or ended. */
export class Stage extends EventTarget {
  readonly camera = new Camera();
  readonly canvas = find("canvas", HTMLCanvasElement);
  isFollowing = false;
  readonly #player: Player;
  readonly #context = this.canvas.getContext("2d", { alpha: false });
  #frame: Frame | undefined;
  /** Whether the pattern has changed since the last frame was asked for. */
  #isStale = false;
  #isFetching = false;
  #isPaintDue = false;
  /** Aims the camera at the pattern that is being opened. */
  #aimNext: (() => void) | undefined;

  constructor(player: Player) {
    super();
    this.#player = player;
    this.#resize();
    new ResizeObserver(() => this.#resize()).observe(this.canvas);
    player.on("pattern", () => {
      this.#aim();
      this.#isStale = true;
      this.#fetch();
    });
  }

  get view(): View {
    return { ...this.camera.pose, follows: this.isFollowing };
  }

  /** Moves the camera. All but zooming ends following. */
  move(change: (camera: Camera) => void, follows = false): void {
    this.isFollowing = follows;
    change(this.camera);
    this.dispatchEvent(new Event("view"));
    this.#fetch();
    if (!this.#isPaintDue) requestAnimationFrame(() => this.#paint());
    this.#isPaintDue = true;
  }

  zoomBy(steps: number, point?: Point): void {
    const follows = this.isFollowing;
    this.move((camera) => camera.zoomBy(steps, follows ? undefined : point), follows && steps < 0);
  }

  fit(follows = this.isFollowing): void {
    this.move((camera) => camera.fit(this.#player.status?.bounds ?? rectOf([0n, 0n])), follows);
  }

  /** Takes `view` of the pattern that `opening` brings, or fits it, before a frame is spent on it. */
  async aimAfter(opening: () => Promise<void>, view?: View): Promise<void> {
    this.#aimNext = () => {
      if (view) [this.camera.pose, this.isFollowing] = [view, view.follows];
      else this.camera.fit(this.#player.status?.bounds ?? rectOf([0n, 0n]));
    };
    await opening().finally(() => (this.#aimNext = undefined));
  }

  /** Painting waits for the new frame, since the old one would jump. */
  #aim(): void {
    const { bounds, about } = this.#player.status ?? {};
    if (this.#aimNext && about) this.#aimNext();
    else if (this.isFollowing && bounds) this.camera.fit(bounds, this.camera.zoom);
    else return;
    this.dispatchEvent(new Event("view"));
  }

  #resize(): void {
    const size = each((axis) =>
      Math.max(1, axis ? this.canvas.clientHeight : this.canvas.clientWidth),
    );
    this.move((camera) => (camera.size = size), this.isFollowing);
    this.#paint();
  }

  #fetch(): void {
    if (this.#isFetching || !this.#player.status) return;
    const { camera } = this;
    const margin = this.#player.isPlaying ? 0 : MARGIN;
    const frame = this.#isStale ? undefined : this.#frame;
    const isEnough =
      frame?.level === camera.level && holds(frame.region, camera.region(margin / 2));
    this.canvas.ariaBusy = String(!isEnough);
    if (isEnough) return;
    // The margin is for panning, and a new pattern should not wait for it.
    const [region, level] = [camera.region(this.#isStale ? 0 : margin), camera.level];
    [this.#isStale, this.#isFetching] = [false, true];
    attempt(async () => {
      const pending = this.#player.session.frame(region, level);
      const bitmap = await pending.finally(() => (this.#isFetching = false));
      this.#frame?.bitmap.close();
      this.#frame = { bitmap, region, level };
      this.#paint();
      this.#fetch();
    });
  }

  #paint(): void {
    this.#isPaintDue = false;
    const [context, { camera, canvas }, about] = [this.#context, this, this.#player.about];
    if (!context) return;
    const [width, height] = each((axis) => Math.round(camera.size[axis] * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.fillStyle = about
      ? `rgb(${about.background.join()})`
      : getComputedStyle(canvas).backgroundColor;
    context.fillRect(0, 0, ...camera.size);
    const frame = this.#frame;
    if (frame && Math.abs(frame.level + camera.zoom) <= MAX_RESCALING) {
      const { bitmap, region } = frame;
      const scale = 2 ** (frame.level + camera.zoom);
      context.imageSmoothingEnabled = scale < 1;
      context.drawImage(
        bitmap,
        ...camera.pointOf([region.x, region.y]),
        bitmap.width * scale,
        bitmap.height * scale,
      );
    }
    if (camera.zoom >= LINES_FROM) this.#paintLines(context);
    if (about?.grid) this.#paintBorder(context, about.grid);
  }

  /** A line takes the last column and row of a cell, and shows faintly on the background. */
  #paintLines(context: CanvasRenderingContext2D): void {
    const { camera } = this;
    const [[width, height], side] = [camera.size, 2 ** camera.zoom];
    const [left, top] = camera.pointOf(camera.cellAt([0, 0]));
    const shade = this.#player.about?.background.map((level) => level + (level < 128 ? 12 : -16));
    if (shade) context.fillStyle = `rgb(${shade.join()})`;
    for (let x = left + side - 1; x < width; x += side) context.fillRect(x, 0, 1, height);
    for (let y = top + side - 1; y < height; y += side) context.fillRect(0, y, width, 1);
  }

  #paintBorder(context: CanvasRenderingContext2D, { x, y, width, height }: Rect): void {
    const { camera } = this;
    const near = (point: Point): Point =>
      each((axis) => Math.min(Math.max(point[axis], -2), camera.size[axis] + 2));
    const [[left, top], [right, bottom]] = [
      near(camera.pointOf([x, y])),
      near(camera.pointOf([x + width, y + height])),
    ];
    context.strokeStyle = "#7d8da6";
    context.strokeRect(left - 0.5, top - 0.5, right - left + 1, bottom - top + 1);
  }
}

function holds(outer: Rect, inner: Rect): boolean {
  return (
    outer.x <= inner.x &&
    inner.x + inner.width <= outer.x + outer.width &&
    outer.y <= inner.y &&
    inner.y + inner.height <= outer.y + outer.height
  );
}
