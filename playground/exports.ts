export { c } from "../bindings/js/src/engine.js";
