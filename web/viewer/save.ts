// The ways out: files and links. Each has the generation that is shown.

import type { Format } from "../src/index.js";
import { input, make } from "./dom.js";
import { MAX_LINKED_CELLS, TOO_LARGE, linkTo } from "./link.js";
import { onClick, say } from "./messages.js";
import type { Player } from "./player.js";
import type { Stage } from "./stage.js";

/** The RLE of more would take long to write, and then not fit in a string. */
const MAX_LISTED_CELLS = 200_000_000n;

export function listenToSaving(player: Player, { canvas }: Stage): void {
  const textAs = (format: Format): Promise<string> =>
    player.ask(({ session }) => session.text("current", format));
  const population = (): bigint => player.status?.population ?? 0n;

  function download(content: BlobPart, extension: string): void {
    const stem = player.about?.notes.name?.replace(/(\.[a-z]+)+$/, "");
    const words = stem?.match(/[\p{L}\p{N}]+/gu) ?? ["pattern"];
    const anchor = make("a");
    anchor.download = `${words.join("-").toLowerCase().slice(0, 60)}.${extension}`;
    anchor.href = URL.createObjectURL(new Blob([content]));
    anchor.click();
    setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
  }

  onClick("save-rle", async () => {
    if (population() > MAX_LISTED_CELLS)
      throw new Error("The pattern has too many cells for RLE. Save it as macrocell.");
    download(await textAs("rle"), "rle");
  });
  onClick("save-mc", async () => download(await textAs("mc"), "mc"));
  onClick("save-png", () => canvas.toBlob((picture) => picture && download(picture, "png")));

  const field = input("link");
  const shown = (): string => [player.status?.revision, player.status?.generation].join();
  let linked: string | undefined;
  player.on("pattern", () => (field.hidden ||= shown() !== linked));
  onClick("copy-link", async () => {
    field.hidden = true;
    await player.pause();
    if (population() > MAX_LINKED_CELLS) throw new Error(TOO_LARGE);
    const rle = await textAs("rle");
    linked = shown();
    field.value = await linkTo(rle);
    field.hidden = shown() !== linked;
    try {
      await navigator.clipboard.writeText(field.value);
      say("note", "The link is copied.");
    } catch {
      field.select();
      say("note", "The browser would not copy the link, so it is selected for you to copy.");
    }
  });
}
