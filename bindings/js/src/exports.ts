/** The engine's functions, enums and constants. The build derives them from the C headers. */
export * from "./generated/headers.js";
