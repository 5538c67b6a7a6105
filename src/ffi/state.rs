//! The state handle: an evaluation or a stream as bytes.

use super::view::Str;

/// A saved evaluation or stream. Immutable. Release it with `werscore_state_free`.
pub struct StateHandle(pub(super) Vec<u8>);

/// The bytes of a state, which are not text. Borrowed from `state`.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_state_bytes(state: Option<&StateHandle>) -> Str {
    state.map_or(Str::EMPTY, |state| Str {
        data: state.0.as_ptr().cast(),
        length: state.0.len(),
    })
}

/// Releases a state.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_state_free(state: Option<Box<StateHandle>>) {
    drop(state);
}
