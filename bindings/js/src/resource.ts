/// <reference lib="esnext.disposable" preserve="true" />
/** Things in the engine's memory that outlive a call. */
import { must } from "./engine.js";
import { GridrayError } from "./error.js";
import type { Pointer } from "./exports.js";

type Free = (pointer: Pointer) => void;

/** @internal A C handle, which takes those that depend on it along when it is released. */
export class Handle {
  #pointer: Pointer;
  readonly #dependents = new Set<Handle>();

  constructor(
    pointer: Pointer,
    readonly free: Free,
    readonly parent?: Handle,
  ) {
    this.#pointer = must(pointer);
    if (parent) parent.#dependents.add(this);
  }

  get pointer(): Pointer {
    if (this.#pointer) return this.#pointer;
    throw new GridrayError("disposed", "this, or the map that it came from, has been disposed of");
  }

  release(): void {
    for (const dependent of this.#dependents) dependent.release();
    if (this.parent) this.parent.#dependents.delete(this);
    if (this.#pointer) this.free(this.#pointer);
    this.#pointer = 0;
  }
}

const forgotten = new FinalizationRegistry((handle: Handle) => handle.release());

export abstract class Resource {
  /** @internal */
  readonly handle: Handle;
  /** @internal Held so that the garbage collector leaves it. */
  readonly owner: Resource | undefined;

  /** @internal */
  constructor(handle: Handle, owner?: Resource) {
    this.handle = handle;
    this.owner = owner;
    forgotten.register(this, handle, this);
  }

  /** Frees this and all that was made from it, ahead of the garbage collector. Later uses throw. */
  dispose(): void {
    this.handle.release();
    forgotten.unregister(this);
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
