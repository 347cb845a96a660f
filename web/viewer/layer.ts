// Pictures from a worker, kept up with the camera.

import type { Camera } from "./camera.js";
import { holds } from "./geometry.js";
import { attempt } from "./messages.js";
import type { Carry } from "./worker/scenery.js";
import type { Frame, Shot } from "./worker/sprites.js";

export type Scene = Frame & { carry?: Carry };

type Source = (shot: Shot) => Promise<Scene>;

/** One for a frame. It is stale once the source has changed. */
interface Request {
  isStale: boolean;
}

/** What a layer needs of the stage. */
export interface Mount {
  camera: Camera;
  /** How many pixels beyond the view a frame should reach, ready for panning. */
  margin: number;
  /** Is called when there is another frame, or the layer has begun to wait for one. */
  onLayer(hasNewFrame: boolean): void;
}

export class Layer {
  scene: Scene | undefined;
  readonly #mount: Mount;
  #source: Source | undefined;
  /** That of the scene, unless the source has changed since it was asked. */
  #shot: Shot | undefined;
  #request: Request | undefined;

  constructor(mount: Mount) {
    this.#mount = mount;
  }

  get isBusy(): boolean {
    return this.#request !== undefined;
  }

  /** Asks `source` for a new frame, and shows the old one until that has come. */
  show(source: Source): void {
    [this.#source, this.#shot] = [source, undefined];
    if (this.#request) this.#request.isStale = true;
    this.keepUp();
  }

  /** A frame that is on its way is dropped, and may as well never come. */
  hide(): void {
    if (!this.#source) return;
    this.#source = this.#shot = this.#request = undefined;
    this.#take(undefined);
  }

  /** Asks for a frame if the last does not cover the view. */
  keepUp(): void {
    const [source, last, { camera, margin }] = [this.#source, this.#shot, this.#mount];
    if (!source || this.#request) return;
    if (last?.level === camera.level && holds(last.region, camera.region(margin / 2))) return;
    // The margin is for panning, and a new picture should not wait for it.
    const shot = { region: camera.region(last ? margin : 0), level: camera.level };
    const request: Request = (this.#request = { isStale: false });
    this.#mount.onLayer(false);
    attempt(async () => {
      let scene: Scene | undefined;
      try {
        scene = await source(shot);
      } finally {
        if (this.#request === request) {
          [this.#request, this.#shot] = [undefined, request.isStale ? undefined : shot];
          this.#take(scene);
          this.keepUp();
        } else {
          close(scene);
        }
      }
    });
  }

  #take(scene: Scene | undefined): void {
    close(this.scene);
    this.scene = scene;
    this.#mount.onLayer(true);
  }
}

function close(scene: Scene | undefined): void {
  for (const { bitmap } of scene?.sprites ?? []) bitmap.close();
}
