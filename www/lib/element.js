// The entry `meniscus/element`. Importing it defines `<meniscus-liquid>`; where there is no DOM it does nothing.

import { MeniscusLiquid } from "./element/liquid.js";

if (globalThis.customElements && !customElements.get("meniscus-liquid")) {
  customElements.define("meniscus-liquid", MeniscusLiquid);
}

export { MeniscusLiquid };
