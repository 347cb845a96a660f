// The viewer: starts the worker, and joins the parts of the page.

import { listenToGestures } from "./gestures.js";
import { Shelf } from "./keeping/shelf.js";
import { listenToKeys } from "./keys.js";
import { attempt, dismiss, onClick } from "./messages.js";
import { Opener } from "./open.js";
import { closePanel, listenToPanels } from "./panels.js";
import { Pencil } from "./pencil.js";
import { Player } from "./player.js";
import { showReadouts } from "./readouts.js";
import { listenToSaving } from "./save.js";
import { Stage } from "./stage.js";
import { listenToStudy } from "./study.js";
import { listenToTransport } from "./transport.js";
import { startWorker } from "./workers.js";

attempt(async () => {
  onClick("dismiss", dismiss);
  const { remote } = await startWorker();
  const served = document.body.dataset.pattern ?? "";
  const player = new Player(remote.session);
  const stage = new Stage(player);
  const shelf = new Shelf(player, stage, served);
  const pencil = new Pencil(player, stage, shelf);
  listenToPanels();
  listenToTransport(player, stage, remote);
  listenToGestures(stage, pencil);
  listenToKeys(stage, pencil, () => {
    player.stop();
    closePanel();
    dismiss();
  });
  listenToSaving(player, stage);
  listenToStudy(player, remote);
  showReadouts(player, stage);
  await new Opener(player, stage, shelf, remote).start(served);
});
