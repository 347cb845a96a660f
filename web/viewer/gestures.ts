// The mouse, the wheel and fingers on the canvas.

import type { Point } from "./camera.js";
import { each } from "./geometry.js";
import type { Stage } from "./stage.js";
import type { Grip, Tools } from "./tools.js";

/** How far a wheel turns for one doubling, in pixels. A pinch on a touchpad reports less. */
const WHEEL_STEP = 100;
const PINCH_STEP = 30;
/** A finger works a tool only after so long, in case a second one joins it. */
const SECOND_FINGER_MILLISECONDS = 120;

export function listenToGestures(stage: Stage, tools: Tools): void {
  const { canvas } = stage;
  const pointers = new Map<number, Point>();
  /** The tool that the one pointer works. Without it, pointers move the view. */
  let grip: Grip | undefined;
  /** Where a finger has touched, and when, until its tool begins. */
  let touch: { point: Point; time: number } | undefined;
  /** How far apart two fingers were at the last doubling. */
  let spread = 0;
  let turned = 0;

  function beginTouch(): void {
    if (touch) grip?.begin(touch.point, true);
    touch = undefined;
  }

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pointOf(event));
    grip?.interrupt();
    [spread, touch] = [spreadOf(pointers), undefined];
    grip = pointers.size === 1 && event.button === 0 ? tools.grip : undefined;
    if (event.pointerType === "touch") touch = { point: pointOf(event), time: event.timeStamp };
    else grip?.begin(pointOf(event), false);
  });

  canvas.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) {
      tools.hover(pointOf(event));
      return;
    }
    const before = middleOf(pointers);
    pointers.set(event.pointerId, pointOf(event));
    if (grip) {
      if (touch && event.timeStamp - touch.time < SECOND_FINGER_MILLISECONDS) return;
      beginTouch();
      grip.extend(pointOf(event));
      return;
    }
    const after = middleOf(pointers);
    const by = each((axis) => before[axis] - after[axis]);
    // No two fingers pinch without a little drift, and that should not end following.
    const isPinned = stage.isFollowing && pointers.size > 1;
    if (by.some(Boolean) && !isPinned) stage.move((camera) => camera.pan(by));
    const steps = Math.round(Math.log2(spreadOf(pointers) / spread));
    if (steps !== 0 && Number.isFinite(steps)) {
      spread *= 2 ** steps;
      stage.zoomBy(steps, after);
    }
  });

  for (const type of ["pointerup", "pointercancel"] as const) {
    canvas.addEventListener(type, (event) => {
      if (type === "pointerup") {
        beginTouch();
        grip?.extend(pointOf(event));
        grip?.end();
      } else {
        grip?.interrupt();
      }
      pointers.delete(event.pointerId);
      [grip, spread, touch] = [undefined, spreadOf(pointers), undefined];
    });
  }

  const onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    const isFine = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
    const share = isFine ? event.deltaY / (event.ctrlKey ? PINCH_STEP : WHEEL_STEP) : event.deltaY;
    turned -= Math.max(-1, Math.min(1, share));
    const steps = Math.trunc(turned);
    turned -= steps;
    if (steps === 0) return;
    stage.zoomBy(steps, pointOf(event));
    tools.hover(pointOf(event));
  };
  canvas.addEventListener("wheel", onWheel, { passive: false });
}

export function pointOf({ offsetX, offsetY }: MouseEvent): Point {
  return [Math.floor(offsetX), Math.floor(offsetY)];
}

function middleOf(pointers: Map<number, Point>): Point {
  const points = [...pointers.values()];
  return each((axis) =>
    Math.round(points.reduce((sum, point) => sum + point[axis], 0) / points.length),
  );
}

function spreadOf(pointers: Map<number, Point>): number {
  const [first, second] = pointers.values();
  return first && second ? Math.hypot(first[0] - second[0], first[1] - second[1]) : 0;
}
