/** In the order of `werscore_status`, from 1. */
export const ERROR_KINDS = [
  "invalid_argument",
  "invalid_utf8",
  "invalid_config",
  "limit_exceeded",
  "out_of_memory",
  "cancelled",
  "internal",
  "invalid_markup",
  "invalid_file",
  "invalid_state",
  "repeated_id",
] as const;

/** In the order of `werscore_side`, from 1. */
export const SIDES = ["reference", "hypothesis"] as const;

export type ErrorKind = (typeof ERROR_KINDS)[number];
export type Side = (typeof SIDES)[number];

/** Where in the input a fault lies. */
export interface Place {
  item?: number | undefined;
  side?: Side | undefined;
}

/** Why a call failed. The message is for people, and its wording may change. */
export class WerscoreError extends Error {
  override readonly name = "WerscoreError";
  readonly kind: ErrorKind;
  /** The index of the pair, row or token at fault. */
  readonly item: number | undefined;
  /** The side at fault. */
  readonly side: Side | undefined;

  constructor(kind: ErrorKind, message: string, details: Place & ErrorOptions = {}) {
    super(message, details);
    this.kind = kind;
    this.item = details.item;
    this.side = details.side;
  }
}

/** The error for an input that never reaches the library. `fault` is such as "is not a string". */
export function refusal(kind: ErrorKind, fault: string, place: Place): WerscoreError {
  const item = place.item === undefined ? "" : `item ${place.item}: `;
  return new WerscoreError(kind, `${item}the ${place.side ?? "text"} ${fault}`, place);
}
