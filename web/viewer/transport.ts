// The controls of time and of the view.

import { button, element, find, input, leave } from "./dom.js";
import { rectOf } from "./geometry.js";
import { onClick, onSubmit } from "./messages.js";
import { exact } from "./numbers.js";
import { MAX_STEP_LOG2, type Player } from "./player.js";
import type { Stage } from "./stage.js";

export function listenToTransport(player: Player, stage: Stage): void {
  const { parseCount } = player.remote;
  onClick("play", () => player.playOrPause());
  onClick("step", () => player.step(1n));
  onClick("back", () => player.step(-1n));
  onClick("reset", () => stage.revealAfter(player.change(({ session }) => session.reset())));
  onClick("stop", () => player.stop());
  onClick("slower", () => player.setStep(player.stepLog2 - 1));
  onClick("faster", () => player.setStep(player.stepLog2 + 1));
  onSubmit("go", async () => player.go({ to: await parseCount(input("goal").value) }));

  const exponent = input("exponent");
  exponent.max = String(MAX_STEP_LOG2);
  exponent.addEventListener("input", () => player.setStep(exponent.valueAsNumber || 0));
  exponent.addEventListener("change", () => (exponent.valueAsNumber = player.stepLog2));
  exponent.addEventListener("keydown", ({ key }) => key === "Enter" && leave(exponent));

  player.on("work", () => {
    const { isPlaying, progress, stepLog2 } = player;
    button("play").ariaLabel = isPlaying ? "Pause" : "Play";
    if (document.activeElement !== exponent) exponent.valueAsNumber = stepLog2;
    exponent.title = `${exact(player.stride)} generations a step`;
    element("working").hidden = progress === undefined;
    find("progress", HTMLProgressElement).value = progress ?? 0;
  });

  onClick("zoom-in", () => stage.zoomBy(1));
  onClick("zoom-out", () => stage.zoomBy(-1));
  onClick("fit", () => stage.fit());
  onClick("follow", () => stage.follow(!stage.isFollowing));
  stage.addEventListener("view", () => (button("follow").ariaPressed = String(stage.isFollowing)));

  async function coordinate(id: string): Promise<bigint> {
    const text = input(id).value.trim().replace("−", "-") || "0";
    return text.startsWith("-") ? -(await parseCount(text.slice(1))) : parseCount(text);
  }
  onSubmit("centre", async () => {
    const cell = [await coordinate("centre-x"), await coordinate("centre-y")] as const;
    stage.move((camera) => camera.centreOn(rectOf(cell)));
  });
}
