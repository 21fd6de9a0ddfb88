// What a `<meniscus-liquid>` shows and says around its canvas: its style, its role and name, a play button, and its
// fallback content.

const STYLE = `
  :host { display: block; position: relative; overflow: hidden; }
  :host::before { content: ""; display: block; aspect-ratio: var(--meniscus-aspect, 1); }
  /* Its width where the layout gives it none, as for a video. */
  :host::after { content: ""; display: block; width: 300px; }
  :host([hidden]) { display: none; }
  :host([interaction="page"]), :host([interaction="none"]) { pointer-events: none; }
  canvas { position: absolute; inset: 0; width: 100%; height: 100%; object-fit: contain; }
  :host([fit="cover"]) canvas { object-fit: cover; object-position: 50% 100%; }
  slot, button { pointer-events: auto; }
  button {
    position: absolute; top: 12px; left: 50%; transform: translateX(-50%); min-width: 80px; min-height: 44px;
    border: 1px solid #9aabc6; border-radius: 22px; background: #0d1320; color: #e9f0fa; font: inherit; cursor: pointer;
  }
`;

const DEFAULT_NAME = "Liquid simulation";

export class Shell {
  root;
  #host;
  /** These give it a role and a name without attributes, so the page's own `role` and `aria-label` come first. */
  #internals;
  #button;
  #slot;
  #size = [1, 1];

  /** @param {HTMLElement & { paused: boolean }} host */
  constructor(host) {
    const page = host.ownerDocument;
    this.#host = host;
    this.root = host.attachShadow({ mode: "open" });
    this.#internals = Object.assign(host.attachInternals(), { ariaLabel: DEFAULT_NAME });
    this.#slot = page.createElement("slot");
    this.#button = page.createElement("button");
    this.#button.setAttribute("part", "play");
    this.#button.addEventListener("click", () => (host.paused = !host.paused));
    this.refresh();
  }

  /** @param {string | undefined} title The scene's. */
  setTitle(title) {
    this.#internals.ariaLabel = title ? `${DEFAULT_NAME}: ${title}` : DEFAULT_NAME;
  }

  /** @param {number[]} size The world's, whose proportions the element takes. */
  setSize(size) {
    if (String(size) === String(this.#size)) return;
    this.#size = size;
    this.refresh();
  }

  /** @param {boolean} isPaused */
  setPaused(isPaused) {
    this.#button.textContent = isPaused ? "Play" : "Pause";
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {boolean} hasButton
   */
  showCanvas(canvas, hasButton) {
    this.root.replaceChildren(canvas, ...(hasButton ? [this.#button] : []));
    this.refresh();
  }

  /**
   * Shows the element's children in place of a scene.
   * @param {string} words For an element with none that can be seen.
   */
  showFallback(words) {
    const isContent = (/** @type {Node} */ node) =>
      node.nodeType === Node.TEXT_NODE
        ? node.textContent?.trim()
        : node.nodeType === Node.ELEMENT_NODE && node.nodeName !== "SCRIPT";
    this.root.replaceChildren([...this.#host.childNodes].some(isContent) ? this.#slot : words);
    this.refresh();
  }

  clear() {
    this.root.replaceChildren();
    this.refresh();
  }

  /** Call when the element has moved to another document, since a style sheet belongs to one. */
  refresh() {
    const first = this.root.firstChild;
    const isFallback = first !== null && first.nodeName !== "CANVAS";
    // Assistive software does not look inside an image.
    this.#internals.role = isFallback || this.#button.parentNode ? "group" : "img";
    const page = this.#host.ownerDocument.defaultView;
    if (!page) return;
    // A constructed sheet, since a content security policy may forbid style elements.
    const sheet = new page.CSSStyleSheet();
    const box = isFallback
      ? ":host::before { display: none; }"
      : `:host { --meniscus-aspect: ${this.#size.join(" / ")}; }`;
    sheet.replaceSync(STYLE + box);
    this.root.adoptedStyleSheets = [sheet];
  }
}
