// Tells TypeScript what `document.querySelector("meniscus-liquid")` finds. JSDoc cannot say this.

import type { MeniscusLiquid } from "./liquid.js";

declare global {
  interface HTMLElementTagNameMap {
    "meniscus-liquid": MeniscusLiquid;
  }
}
