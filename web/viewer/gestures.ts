// The mouse, the wheel and fingers on the canvas.

import { type Point, each } from "./camera.js";
import type { Pencil } from "./pencil.js";
import type { Stage } from "./stage.js";

/** How far a wheel turns for one doubling, in pixels. A pinch on a touchpad reports less. */
const WHEEL_STEP = 100;
const PINCH_STEP = 30;
/** A finger draws only after so long, in case a second one joins it. */
const SECOND_FINGER_MILLISECONDS = 120;

export function listenToGestures(stage: Stage, pencil: Pencil): void {
  const { canvas } = stage;
  const pointers = new Map<number, Point>();
  let isDrawing = false;
  /** Where a finger has touched, and when, until it draws. */
  let touch: { point: Point; time: number } | undefined;
  /** How far apart two fingers were at the last doubling. */
  let spread = 0;
  let turned = 0;

  function beginTouch(): void {
    if (touch) pencil.begin(touch.point);
    touch = undefined;
  }

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pointOf(event));
    pencil.end();
    [spread, touch] = [spreadOf(pointers), undefined];
    isDrawing = pointers.size === 1 && event.button === 0 && pencil.tool !== "move";
    if (isDrawing) touch = { point: pointOf(event), time: event.timeStamp };
    if (event.pointerType !== "touch") beginTouch();
  });

  canvas.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return;
    const before = middleOf(pointers);
    pointers.set(event.pointerId, pointOf(event));
    if (isDrawing) {
      if (touch && event.timeStamp - touch.time < SECOND_FINGER_MILLISECONDS) return;
      beginTouch();
      pencil.extend(pointOf(event));
      return;
    }
    const after = middleOf(pointers);
    const by = each((axis) => before[axis] - after[axis]);
    if (by.some(Boolean)) stage.move((camera) => camera.pan(by));
    const steps = Math.round(Math.log2(spreadOf(pointers) / spread));
    if (steps !== 0 && Number.isFinite(steps)) {
      spread *= 2 ** steps;
      stage.zoomBy(steps, after);
    }
  });

  for (const type of ["pointerup", "pointercancel"] as const) {
    canvas.addEventListener(type, (event) => {
      if (isDrawing && type === "pointerup") {
        beginTouch();
        pencil.extend(pointOf(event));
      }
      pencil.end();
      pointers.delete(event.pointerId);
      [isDrawing, spread, touch] = [false, spreadOf(pointers), undefined];
    });
  }

  const onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    const isFine = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
    const share = isFine ? event.deltaY / (event.ctrlKey ? PINCH_STEP : WHEEL_STEP) : event.deltaY;
    turned -= Math.max(-1, Math.min(1, share));
    const steps = Math.trunc(turned);
    turned -= steps;
    if (steps !== 0) stage.zoomBy(steps, pointOf(event));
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
