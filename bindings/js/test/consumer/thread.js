import { Worker, isMainThread, parentPort } from "node:worker_threads";
import { answers } from "./src/answers.js";

if (isMainThread) new Worker(new URL(import.meta.url)).on("message", console.log);
else parentPort.postMessage(answers());
