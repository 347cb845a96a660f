// The worker: all that touches the engine, so that the page never waits for it.

import { expose } from "comlink";

import { commonName, names, parseCount } from "../../src/index.js";
import { Editor } from "./editor.js";
import { Questions } from "./questions.js";
import { Scenery } from "./scenery.js";
import { Session } from "./session.js";
import { Strokes } from "./strokes.js";

const session = new Session();
const scenery = new Scenery(session);
const services = {
  session,
  editor: new Editor(session),
  strokes: new Strokes(session),
  scenery,
  ahead: scenery.ahead,
  counted: scenery.counted,
  questions: new Questions(),
  commonName,
  names,
  parseCount,
};
export type Services = typeof services;

expose(services);
postMessage("ready");
