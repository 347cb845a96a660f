// Showing faintly what the pattern will be, while something is placed or selected.

import { button, input } from "./dom.js";
import { attempt, naming, onClick, onSubmit } from "./messages.js";
import type { Workshop } from "./tools.js";

/** The last preview stays for so long, so that a quick one replaces it without a flicker. */
const LINGER_MILLISECONDS = 150;

export function listenToLookingAhead({ player, stage }: Workshop): void {
  const [{ remote }, layer, field] = [player, stage.overlays.ahead, input("ahead-by")];
  let generations = BigInt(field.defaultValue);
  let isOn = false;
  let isShown = false;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function hide(): void {
    clearTimeout(timer);
    timer = undefined;
    layer.hide();
  }

  function aim(): void {
    const [{ status }, { carry }] = [player, stage];
    const wasShown = isShown;
    isShown = isOn && !!(status?.hand ? carry : status?.selection);
    if (!isShown) {
      hide();
      if (wasShown) void remote.ahead.clear();
      return;
    }
    timer ??= setTimeout(hide, LINGER_MILLISECONDS);
    attempt(async () => {
      const isLast = await naming("Look ahead is off", () =>
        remote.scenery.lookAhead(generations, carry).catch((error: unknown) => {
          turn(false);
          throw error;
        }),
      );
      if (!isLast || !isShown) return;
      clearTimeout(timer);
      timer = undefined;
      layer.show((shot) => remote.ahead.frame(shot));
    });
  }

  function turn(on: boolean): void {
    button("ahead").ariaPressed = String((isOn = on));
    aim();
  }

  async function read(): Promise<void> {
    generations = await remote.parseCount(field.value);
    aim();
  }

  onClick("ahead", () => turn(!isOn));
  onSubmit("ahead-form", () => read().then(() => turn(true)));
  field.addEventListener("change", () => attempt(read));
  player.on("pattern", aim);
  stage.addEventListener("carry", aim);
}
