// It does not call init(), and the worker does.
import { answers } from "./answers.js";

document.querySelector("#page").textContent = answers();
