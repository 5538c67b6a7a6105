export type { Alignment, Edit } from "./alignment.js";
export type { Counts } from "./counts.js";
export { type ErrorKind, type Side, WerscoreError } from "./errors.js";
export { Evaluation, type Utterance } from "./evaluation.js";
export type { List } from "./inputs.js";
export { init, type ModuleSource } from "./loading.js";
export { cer, mer, type Rate, ser, type Texts, wer, wil, wip, wrr } from "./rates.js";
export { Scorer } from "./scorer.js";
export type * from "./types.js";
