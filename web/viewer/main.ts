// The viewer: starts the worker, and joins the parts of the page.

import { listenToGestures } from "./gestures.js";
import { Shelf } from "./keeping/shelf.js";
import { listenToKeys } from "./keys.js";
import { attempt, listenToMessages } from "./messages.js";
import { Opener } from "./open.js";
import { listenToPanels } from "./panels.js";
import { Player } from "./player.js";
import { showReadouts } from "./readouts.js";
import { listenToSaving } from "./save.js";
import { Stage } from "./stage.js";
import { listenToStudy } from "./study.js";
import { Tools, Workshop } from "./tools.js";
import { listenToTransport } from "./transport.js";
import { startWorker } from "./workers.js";

attempt(async () => {
  listenToMessages();
  const served = document.body.dataset.pattern ?? "";
  const player = new Player((await startWorker()).remote);
  const stage = new Stage(player);
  const workshop = new Workshop(player, stage, new Shelf(player, stage, served));
  const tools = new Tools(workshop);
  listenToPanels();
  listenToTransport(player, stage);
  listenToGestures(stage, tools);
  listenToKeys(workshop, tools);
  listenToSaving(player, stage);
  listenToStudy(workshop);
  showReadouts(player, stage);
  await new Opener(workshop, tools).start(served);
});
