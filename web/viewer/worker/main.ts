// The worker: all that touches the engine, so that the page never waits for it.

import { expose } from "comlink";

import { commonName, names, parseCount } from "../../src/index.js";
import { Session } from "./session.js";
import * as questions from "./questions.js";

const services = {
  session: new Session(),
  questions: { ...questions },
  commonName,
  names,
  parseCount,
};
export type Services = typeof services;

expose(services);
postMessage("ready");
