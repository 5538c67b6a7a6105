// The part of werscore.h that this package calls, in the C ABI of wasm32.

/** An address in the module's memory. Null is 0. */
export type Pointer = number;
/** The address of a `werscore_str`, since a struct is passed by its address. */
export type Str = Pointer;
export type Status = number;

/** The sizes of the header's types, in bytes. */
export const POINTER_BYTES = 4;
export const STR_BYTES = 8;
export const COUNTS_BYTES = 48;
export const NULL = 0;

/** The arguments that end a call which could be cancelled. */
type Outcome = [job: Pointer, out: Pointer, error: Pointer];
type Output = [out: Pointer, error: Pointer];
type Sequences = [reference: Pointer, length: number, hypothesis: Pointer, length: number];

export type OnTexts = (...call: [context: Pointer, Str, Str, ...Outcome]) => Status;
export type OnSequences = (...call: [context: Pointer, ...Sequences, ...Outcome]) => Status;
/** Writes a `werscore_str` that borrows from `handle`. */
export type View = (out: Str, handle: Pointer) => void;
export type Free = (handle: Pointer) => void;

export interface Exports {
  memory: WebAssembly.Memory;
  __stack_pointer: WebAssembly.Global;
  werscore_wasm_allocate(size: number): Pointer;
  werscore_wasm_free(data: Pointer, size: number): void;
  werscore_wasm_seed(random: bigint): void;

  werscore_context_new(config: Str, threads: number, ...output: Output): Status;
  werscore_context_config: View;
  werscore_context_signature: View;
  werscore_context_free: Free;

  werscore_score: OnTexts;
  werscore_score_tokens: OnSequences;
  werscore_score_ids: OnSequences;
  werscore_score_batch(
    context: Pointer,
    references: Str,
    hypotheses: Str,
    pairs: number,
    job: Pointer,
    each: Pointer,
    ...output: Output
  ): Status;
  werscore_rate(counts: Pointer, metric: number, ...output: Output): Status;

  werscore_align: OnTexts;
  werscore_align_tokens: OnSequences;
  werscore_align_ids: OnSequences;
  werscore_alignment_json(alignment: Pointer, ...rest: [Str, Str, ...Output]): Status;
  werscore_alignment_free: Free;

  werscore_normalize(context: Pointer, text: Str, ...output: Output): Status;
  werscore_render(result: Str, options: Str, ...output: Output): Status;
  werscore_text_view: View;
  werscore_text_free: Free;

  werscore_evaluation_new(context: Pointer, analysis: Str, ...output: Output): Status;
  werscore_evaluation_add(evaluation: Pointer, ...rest: [Str, Str, Str, ...Outcome]): Status;
  werscore_evaluation_add_packed(
    evaluation: Pointer,
    bytes: Str,
    offsets: Pointer,
    rows: number,
    ...outcome: Outcome
  ): Status;
  werscore_evaluation_merge(into: Pointer, from: Pointer, error: Pointer): Status;
  werscore_evaluation_totals(evaluation: Pointer, ...output: Output): Status;
  werscore_evaluation_report(evaluation: Pointer, ...outcome: Outcome): Status;
  werscore_evaluation_save(evaluation: Pointer, ...output: Output): Status;
  werscore_evaluation_load(bytes: Str, threads: number, ...output: Output): Status;
  werscore_evaluation_free: Free;
  werscore_state_bytes: View;
  werscore_state_free: Free;

  werscore_error_message: View;
  werscore_error_item(error: Pointer): bigint;
  werscore_error_side(error: Pointer): number;
  werscore_error_free: Free;
}
