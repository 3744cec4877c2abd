// What `pyrotick/lite` fetches once it is given a `.ptk`.

export { loadAct } from "../fire.js";
export { play } from "../play.js";
