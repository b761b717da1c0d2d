import { init } from "gridray";
import { answers } from "./answers.js";

init().then(() => postMessage(answers()));
