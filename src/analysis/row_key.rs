//! What tells one utterance of a test set from another, in any order and in any run.

use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_stream_safe_quick};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed, xxh3_128_with_seed};

use crate::error::utf8;
use crate::memory::Grow;
use crate::{Config, Pair, Result};

/// A hash of an id, a language and the reference of `pair`. Ids that `config` ignores, such as padding, are no
/// part of it.
#[inline]
pub(super) fn row_key(id: &str, lang: Option<&str>, pair: Pair, config: &Config) -> Result<u128> {
    let (seed, mut bytes) = (xxh3_64(id.as_bytes()), Vec::new());
    let seed = lang.map_or(seed, |lang| xxh3_64_with_seed(lang.as_bytes(), seed));
    match pair {
        Pair::Text(text, _) | Pair::Marked(text, ..) => return text_key(seed, text),
        Pair::Tokens(tokens, _) => {
            for token in tokens {
                bytes.try_extend((token.len() as u64).to_le_bytes())?;
                bytes.try_extend(token.iter().copied())?;
            }
        }
        Pair::Ids(ids, _) => {
            for id in ids
                .iter()
                .filter(|id| config.ignore_ids.binary_search(id).is_err())
            {
                bytes.try_extend(id.to_le_bytes())?;
            }
        }
    }
    Ok(xxh3_128_with_seed(&bytes, seed))
}

/// The way that its file was saved does not change it.
fn text_key(seed: u64, reference: &[u8]) -> Result<u128> {
    let text = reference.trim_ascii();
    // Without branches, so that it compiles to vector code.
    let next = text.iter().skip(1);
    let odd = text.iter().zip(next).fold(false, |odd, (&a, &b)| {
        odd | !(b' '..0x80).contains(&a) | (a == b' ') & (b == b' ')
    });
    if !odd && text.last().is_none_or(u8::is_ascii_graphic) {
        return Ok(xxh3_128_with_seed(text, seed));
    }
    let mut words = String::new();
    words.try_reserve(text.len() + 1)?;
    for word in utf8(text)?.split_whitespace() {
        words.extend([word, " "]);
    }
    words.pop();
    // Stream-safe text has no long run of marks, which composing would have to buffer.
    if is_nfc_stream_safe_quick(words.chars()) != IsNormalized::Yes {
        for c in std::mem::take(&mut words).stream_safe().nfc() {
            words.try_reserve(c.len_utf8())?;
            words.push(c);
        }
    }
    Ok(xxh3_128_with_seed(words.as_bytes(), seed))
}
