// The canvas, and where it looks. Workers draw frames, and the page moves and scales the last at once.

import type { Rect } from "../src/index.js";
import { Camera, type Point, type Pose } from "./camera.js";
import { find } from "./dom.js";
import { ENDLESS, each, overlap, rectOf } from "./geometry.js";
import { Layer, type Mount } from "./layer.js";
import { Painter } from "./painter.js";
import type { Player } from "./player.js";
import type { Carry } from "./worker/scenery.js";

/** A frame of a pattern at rest reaches so many pixels beyond the view, ready for panning. */
const MARGIN = 192;

export interface View extends Pose {
  follows: boolean;
}

/**
 * Sends "view" when the camera has moved, or following has started or ended, and "carry" when
 * something has been picked up, moved or let go.
 */
export class Stage extends EventTarget implements Mount {
  readonly camera = new Camera();
  readonly canvas = find("canvas", HTMLCanvasElement);
  /** From the bottom up. */
  readonly overlays = { heat: new Layer(this), counted: new Layer(this), ahead: new Layer(this) };
  isFollowing = false;
  readonly #player: Player;
  readonly #painter = new Painter(this.canvas, this.camera);
  readonly #cells = new Layer(this);
  #carry: Carry | undefined;
  #band: Rect | undefined;
  #marks: Rect[] = [];
  #isPaintDue = false;
  /** Aims the camera at the pattern that is being opened. */
  #aimNext: (() => void) | undefined;
  /** Those of the last status. */
  #bounds: Rect | null = null;

  constructor(player: Player) {
    super();
    this.#player = player;
    this.#resize();
    new ResizeObserver(() => this.#resize()).observe(this.canvas);
    player.on("pattern", () => {
      this.#aim();
      this.refresh();
    });
  }

  get view(): View {
    return { ...this.camera.pose, follows: this.isFollowing };
  }

  get margin(): number {
    return this.#player.isPlaying || this.#carry ? 0 : MARGIN;
  }

  get carry(): Carry | undefined {
    return this.#carry;
  }

  /** Set it again after a change to its offset. */
  set carry(carry: Carry | undefined) {
    this.#carry = carry;
    this.dispatchEvent(new Event("carry"));
    this.refresh();
    this.#repaint();
  }

  /** Ends the carry, but leaves its picture where it is until the next status. */
  setDown(): void {
    this.#carry = undefined;
  }

  set band(band: Rect | undefined) {
    this.#band = band;
    this.#repaint();
  }

  /** Boxes that point things out. */
  set marks(marks: Rect[]) {
    this.#marks = marks;
    this.#repaint();
  }

  /** Moves the camera. All but zooming ends following. */
  move(change: (camera: Camera) => void, follows = false): void {
    this.isFollowing = follows;
    change(this.camera);
    this.dispatchEvent(new Event("view"));
    for (const layer of this.#layers) layer.keepUp();
    this.#repaint();
  }

  zoomBy(steps: number, point?: Point): void {
    const follows = this.isFollowing;
    this.move((camera) => camera.zoomBy(steps, follows ? undefined : point), follows);
  }

  /** Shows all of a bounded grid, or if that is what is shown, the pattern. */
  fit(): void {
    const before = JSON.stringify(this.camera.pose);
    const change = (camera: Camera): void => {
      camera.fit(this.isFollowing ? this.#pattern : this.#ground);
      if (JSON.stringify(camera.pose) === before) camera.fit(this.#pattern);
    };
    this.move(change, this.isFollowing);
  }

  follow(follows: boolean): void {
    this.move((camera) => follows && camera.fit(this.#pattern), follows);
  }

  /** Takes `view` of the pattern that `opening` brings, or fits it, before a frame is spent on it. */
  async aimAfter(opening: () => Promise<void>, view?: View): Promise<void> {
    this.#aimNext = () => {
      if (view) [this.camera.pose, this.isFollowing] = [view, view.follows];
      else this.#findPattern();
    };
    await opening().finally(() => (this.#aimNext = undefined));
  }

  /** Fits the pattern if `change` has left none of it in view, or only a speck. */
  async revealAfter(change: Promise<void>): Promise<void> {
    await change;
    const { status, remote } = this.#player;
    if (!status?.bounds) return;
    const { camera } = this;
    const isSeen =
      !camera.isSpeck(status.bounds) && (await remote.scenery.hasCellsIn(camera.region()));
    if (isSeen || this.#player.status !== status) return;
    this.move(() => this.#findPattern(), this.isFollowing);
  }

  /** Goes along with `box` once it has left the view. */
  keepInView(box: Rect | null | undefined): void {
    if (box && !overlap(box, this.camera.region())) this.move((camera) => camera.centreOn(box));
  }

  /** Asks for the pattern's picture again. */
  refresh(): void {
    if (!this.#player.status) return;
    this.#cells.show(async (shot) => {
      const carry = this.#carry;
      return { ...(await this.#player.remote.scenery.frame(shot, carry)), carry };
    });
  }

  onLayer(hasNewFrame: boolean): void {
    this.canvas.ariaBusy = String(this.#layers.some((layer) => layer.isBusy));
    if (hasNewFrame) this.#paint();
  }

  get #layers(): Layer[] {
    return [this.#cells, ...Object.values(this.overlays)];
  }

  get #pattern(): Rect {
    return this.#player.status?.bounds ?? rectOf([0n, 0n]);
  }

  /** The grid, as far as it is bounded, and otherwise the pattern. */
  get #ground(): Rect {
    const [pattern, grid] = [this.#pattern, this.#player.about?.grid];
    const { x, width } = grid && grid.width !== ENDLESS ? grid : pattern;
    const { y, height } = grid && grid.height !== ENDLESS ? grid : pattern;
    return { x, y, width, height };
  }

  #findPattern(): void {
    this.camera.fit(this.#ground);
    if (this.isFollowing || this.camera.isSpeck(this.#pattern)) this.camera.fit(this.#pattern);
  }

  /** Painting waits for the new frame, since the old one would jump. */
  #aim(): void {
    const [{ camera }, before, { bounds = null, about } = {}] = [
      this,
      this.#bounds,
      this.#player.status,
    ];
    this.#bounds = bounds;
    if (this.#aimNext && about) this.#aimNext();
    else if (!this.isFollowing || !bounds) return;
    // A user who has zoomed in on a part is left at that zoom.
    else if (before && !camera.hasRoomFor(before)) camera.centreOn(bounds);
    else camera.fit(bounds, camera.zoom);
    this.dispatchEvent(new Event("view"));
    for (const layer of Object.values(this.overlays)) layer.keepUp();
  }

  #resize(): void {
    const size = each((axis) =>
      Math.max(1, axis ? this.canvas.clientHeight : this.canvas.clientWidth),
    );
    const change = (camera: Camera): void => {
      const isWhole = this.isFollowing && camera.hasRoomFor(this.#pattern);
      camera.size = size;
      if (isWhole) camera.fit(this.#pattern, camera.zoom);
    };
    this.move(change, this.isFollowing);
    this.#paint();
  }

  #repaint(): void {
    if (!this.#isPaintDue) requestAnimationFrame(() => this.#paint());
    this.#isPaintDue = true;
  }

  #paint(): void {
    this.#isPaintDue = false;
    this.#painter.paint({
      about: this.#player.about,
      cells: this.#cells.scene,
      overlays: Object.values(this.overlays).map(({ scene }) => scene),
      band: this.#band,
      marks: this.#marks,
    });
  }
}
