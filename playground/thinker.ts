/** The page's side of the worker: one job at a time, which a newer one or `cancel` ends. */
import type { Jobs, Reply } from "./worker.js";

interface Pending {
  request: unknown[];
  onResult: (result: never) => void;
}

export class Thinker {
  #worker: Worker | null = null;
  #isReady = false;
  #pending: Pending | null = null;

  constructor(
    private readonly onBusy: (isBusy: boolean) => void,
    private readonly onError: (message: string) => void,
  ) {}

  /** `onResult` is never called for a job that has been ended. */
  ask<Job extends keyof Jobs>(
    job: Job,
    inputs: Parameters<Jobs[Job]>,
    onResult: (result: ReturnType<Jobs[Job]>) => void,
  ): void {
    this.cancel();
    this.#pending = { request: [job, ...inputs], onResult };
    this.#worker ??= this.#start();
    if (this.#isReady) this.#worker.postMessage(this.#pending.request);
    this.onBusy(true);
  }

  cancel(): void {
    if (this.#pending && this.#isReady) this.#stop();
    this.#pending = null;
    this.onBusy(false);
  }

  #stop(): void {
    this.#worker?.terminate();
    this.#worker = null;
    this.#isReady = false;
  }

  #start(): Worker {
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.addEventListener("message", ({ data }: MessageEvent<Reply>) => {
      if (worker === this.#worker) this.#receive(data);
    });
    worker.addEventListener("error", () => {
      if (worker === this.#worker) this.#receive({ error: "the solver could not be started" });
    });
    return worker;
  }

  #receive(reply: Reply): void {
    const pending = this.#pending;
    if (reply === "ready") {
      this.#isReady = true;
      if (pending) this.#worker?.postMessage(pending.request);
      return;
    }
    this.#pending = null;
    this.onBusy(false);
    if ("result" in reply) {
      pending?.onResult(reply.result as never);
    } else {
      this.#stop();
      this.onError(reply.error);
    }
  }
}
