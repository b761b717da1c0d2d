/** Plays a fleet's plan over and over, with a button to pause and a slider to step. */
import type { Plan } from "../../bindings/js/src/index.js";
import { button, find } from "../dom.js";

const STEPS_A_SECOND = 4;
/** A long plan is played faster, so that it takes no more seconds than this. */
const LONGEST_SHOW = 30;
/** In seconds, once all have arrived. */
const REST = 1.5;

export class Player {
  readonly #slider = find("route-time", HTMLInputElement);
  readonly #toggle = button("route-pause", () => this.#play(!this.#isPlaying));
  #isPlaying = false;
  #plan: Plan | undefined;
  #time = 0;
  #frame = 0;

  constructor(private readonly onTime: (time: number) => void) {
    this.#slider.addEventListener("input", () => {
      this.#play(false);
      this.#seek(this.#slider.valueAsNumber);
    });
    this.#play(!matchMedia("(prefers-reduced-motion: reduce)").matches);
  }

  show(plan: Plan | undefined): void {
    if (plan === this.#plan) return;
    this.#plan = plan;
    this.#slider.max = String(plan?.makespan ?? 0);
    this.#seek(0);
    this.#play(this.#isPlaying);
  }

  #play(isPlaying: boolean): void {
    this.#isPlaying = isPlaying;
    this.#toggle.textContent = isPlaying ? "Pause" : "Watch";
    cancelAnimationFrame(this.#frame);
    const steps = this.#plan?.makespan ?? 0;
    if (!isPlaying || steps === 0) return;
    const speed = Math.max(STEPS_A_SECOND, steps / LONGEST_SHOW);
    const [since, from] = [performance.now(), this.#time];
    const tick = (): void => {
      const time = from + ((performance.now() - since) / 1000) * speed;
      // Another mode may be on show.
      if (this.#slider.offsetParent) this.#seek(Math.min(steps, time % (steps + REST * speed)));
      this.#frame = requestAnimationFrame(tick);
    };
    tick();
  }

  #seek(time: number): void {
    this.#slider.valueAsNumber = this.#time = time;
    this.onTime(time);
  }
}
