// The entry `meniscus/react`, which has only types: `import type {} from "meniscus/react"` lets TSX use the tag.
import type { DetailedHTMLProps, HTMLAttributes } from "react";
import type { MeniscusLiquid } from "./element.js";
import type { Scene } from "./index.js";
import type { Display, PlayerOptions } from "./player/index.js";

export interface LiquidProps extends DetailedHTMLProps<HTMLAttributes<MeniscusLiquid>, MeniscusLiquid> {
  src?: string | null;
  /** Only JSON text survives server rendering, or reaches an element that is defined later. */
  scene?: Scene | string | null;
  paused?: boolean;
  view?: Display["view"];
  "show-surface"?: boolean;
  "show-field"?: boolean;
  unfiltered?: boolean;
  interaction?: PlayerOptions["interaction"];
  transparent?: boolean;
  fit?: "contain" | "cover";
  obstacles?: string;
  onready?: (event: Event) => void;
  onerror?: (event: ErrorEvent) => void;
}

declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      "meniscus-liquid": LiquidProps;
    }
  }
}
