// Tells TypeScript what `document.querySelector("meniscus-liquid")` finds. JSDoc cannot say this.
declare global {
  interface HTMLElementTagNameMap {
    "meniscus-liquid": import("./element/liquid.js").MeniscusLiquid;
  }
}

export {};
