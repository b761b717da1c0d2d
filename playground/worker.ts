/** Whatever may take long runs here, so that the page stays alive. */
import { generate, grade, hint, solve } from "../bindings/js/src/index.js";
import type { Recipe } from "../bindings/js/src/index.js";
import { survey } from "./route/survey.js";

const jobs = {
  generate: (recipe: Recipe) => generate(recipe),
  grade,
  hint,
  solve,
  survey,
};

export type Jobs = typeof jobs;
export type Reply = "ready" | { result: unknown } | { error: string };

function reply(message: Reply): void {
  postMessage(message);
}

addEventListener(
  "message",
  ({ data: [job, ...inputs] }: MessageEvent<[keyof Jobs, ...unknown[]]>) => {
    try {
      reply({ result: (jobs[job] as (...inputs: unknown[]) => unknown)(...inputs) });
    } catch (error) {
      reply({ error: error instanceof Error ? error.message : String(error) });
    }
  },
);

// A message that came while the engine was loading would have found no listener.
reply("ready");
