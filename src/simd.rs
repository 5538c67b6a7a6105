//! The SIMD level, chosen at run time, and the byte operations that several kernels share.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

/// Bytes in one window of text.
pub(crate) const WINDOW: usize = 64;

/// The 32-bit lanes of the widest register.
pub(crate) const MOST_LANES: usize = WINDOW / size_of::<u32>();

/// What every CPU of the target runs. SSE2 is part of x86-64. WebAssembly cannot choose at run time,
/// so a module built with simd128 has that level alone. Elsewhere it is scalar code.
#[cfg(target_arch = "x86_64")]
type Portable = fearless_simd::Sse2;
#[cfg(target_feature = "simd128")]
type Portable = fearless_simd::WasmSimd128;
#[cfg(not(any(target_arch = "x86_64", target_feature = "simd128")))]
type Portable = fearless_simd::Fallback;

#[inline(always)]
pub(crate) fn portable() -> Portable {
    #[cfg(target_arch = "x86_64")]
    return fearless_simd::Level::baseline()
        .as_sse2()
        .expect("x86-64 has SSE2");
    #[cfg(target_feature = "simd128")]
    return Portable::assume_supported();
    #[cfg(not(any(target_arch = "x86_64", target_feature = "simd128")))]
    Portable::new()
}

/// An instruction set that this machine has. Every level gives the same results.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Level {
    Portable(Portable),
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(fearless_simd::Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(fearless_simd::Neon),
}

impl Level {
    /// The levels that this machine has with their names, slowest first.
    pub(crate) fn available() -> impl Iterator<Item = (&'static str, Level)> {
        let levels = [
            Some(("portable", Level::Portable(portable()))),
            #[cfg(target_arch = "x86_64")]
            fearless_simd::Level::new()
                .as_avx2()
                .map(|simd| ("avx2", Level::Avx2(simd))),
            #[cfg(target_arch = "x86_64")]
            fearless_simd::Level::new()
                .as_avx512()
                .map(|simd| ("avx512", Level::Avx512(simd))),
            #[cfg(target_arch = "aarch64")]
            fearless_simd::Level::new()
                .as_neon()
                .map(|simd| ("neon", Level::Neon(simd))),
        ];
        levels.into_iter().flatten()
    }

    /// The best level, or the one that `WERSCORE_SIMD` names if the machine has it.
    pub(crate) fn detect() -> Level {
        let wanted = std::env::var("WERSCORE_SIMD").unwrap_or_default();
        let mut chosen = Level::Portable(portable());
        for (name, level) in Level::available() {
            chosen = level;
            if name == wanted {
                break;
            }
        }
        chosen
    }
}

/// Compiles `$body` once for each level and runs the copy for `$level`.
///
/// Only code inlined into `$body` gets the level's instructions, hence `#[inline(always)]` on
/// every function that takes a `simd` token.
macro_rules! with_simd {
    ($level:expr, $simd:ident => $body:expr) => {
        match $level {
            $crate::simd::Level::Portable($simd) => with_simd!(@run $simd, $body),
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Level::Avx2($simd) => with_simd!(@run $simd, $body),
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Level::Avx512($simd) => with_simd!(@run $simd, $body),
            #[cfg(target_arch = "aarch64")]
            $crate::simd::Level::Neon($simd) => with_simd!(@run $simd, $body),
        }
    };
    (@run $simd:ident, $body:expr) => {
        fearless_simd::Simd::vectorize($simd, #[inline(always)] || $body)
    };
}
pub(crate) use with_simd;

/// `$formula` of three `u64x8`, in one instruction where AVX-512 has it. The compiler often takes two
/// for a formula with a negation, which matters where each step of a loop waits for the last.
macro_rules! bitwise {
    ($simd:ident, |$a:ident, $b:ident, $c:ident| $formula:expr) => {
        'result: {
            #[cfg(target_arch = "x86_64")]
            if let Some(avx512) = $simd.level().as_avx512() {
                use std::arch::x86_64::{__m512i, _mm512_ternarylogic_epi64};
                // Between them, the bits of these three go through every case.
                const TRUTH_TABLE: u8 = {
                    let ($a, $b, $c) = (0xf0_u8, 0xcc_u8, 0xaa_u8);
                    $formula
                };
                fearless_simd::kernel!(
                    #[inline(always)]
                    fn fused(simd: Avx512, inputs: [[u64; 8]; 3]) -> [u64; 8] {
                        let [a, b, c]: [__m512i; 3] = [
                            u64x8::simd_from(simd, inputs[0]).into(),
                            u64x8::simd_from(simd, inputs[1]).into(),
                            u64x8::simd_from(simd, inputs[2]).into(),
                        ];
                        u64x8::simd_from(
                            simd,
                            _mm512_ternarylogic_epi64::<{ TRUTH_TABLE as i32 }>(a, b, c),
                        )
                        .to_array()
                    }
                );
                break 'result u64x8::simd_from($simd, fused(avx512, [*$a, *$b, *$c]));
            }
            break 'result $formula;
        }
    };
}
pub(crate) use bitwise;

/// Whether `simd` can pick bytes by index in one instruction. SSE2 takes several for each byte.
#[inline(always)]
pub(crate) fn has_byte_shuffle<S: Simd>(simd: S) -> bool {
    #[cfg(target_arch = "x86_64")]
    return simd.level().as_avx2().is_some();
    #[cfg(not(target_arch = "x86_64"))]
    {
        let _ = simd;
        true
    }
}

/// Asks the CPU to fetch the first bytes of a text that will soon be read.
#[inline(always)]
pub(crate) fn prefetch(bytes: &[u8]) {
    #[cfg(target_arch = "x86_64")]
    for at in [0, WINDOW, 2 * WINDOW, 3 * WINDOW, 4 * WINDOW] {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: x86-64 has SSE, and a prefetch accesses nothing, wherever it points.
        #[allow(unsafe_code)]
        unsafe {
            _mm_prefetch::<_MM_HINT_T0>(bytes.as_ptr().wrapping_add(at.min(bytes.len())).cast());
        }
    }
    let _ = bytes;
}

/// The vector with this number in `values`, as wide as a register.
#[inline(always)]
pub(crate) fn lanes_at<S: Simd>(simd: S, values: &[u32], at: usize) -> S::u32s {
    S::u32s::from_slice(simd, &values[at * S::u32s::LEN..][..S::u32s::LEN])
}

/// A mask of the lowest `count` bits; all of them from 64 up.
#[inline(always)]
pub(crate) fn low_bits(count: usize) -> u64 {
    if count < 64 {
        (1 << count) - 1
    } else {
        u64::MAX
    }
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    #[allow(unsafe_code)]
    fn load_masked(simd: Avx512, bytes: &[u8]) -> [u8; WINDOW] {
        use std::arch::x86_64::{_mm512_mask_loadu_epi8, _mm512_set1_epi8};
        let spaces = _mm512_set1_epi8(b' ' as i8);
        // SAFETY: the mask selects only bytes inside the slice, and the rest are not accessed.
        let window =
            unsafe { _mm512_mask_loadu_epi8(spaces, low_bits(bytes.len()), bytes.as_ptr().cast()) };
        u8x64::simd_from(simd, window).to_array()
    }
);

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    /// AVX2 masks only groups of four bytes, so the last few are put in by hand.
    #[inline(always)]
    #[allow(unsafe_code)]
    fn load_masked_by_fours(simd: Avx2, bytes: &[u8]) -> [u8; WINDOW] {
        use std::arch::x86_64::_mm256_maskload_epi32;

        use fearless_simd::{i32x8, i32x16};
        const SPACES: u64 = 0x2020_2020;
        let length = bytes.len().min(WINDOW);
        let rest = match bytes[..length].last_chunk() {
            Some(&last) => {
                (SPACES << 32 | u64::from(u32::from_le_bytes(last))) >> (32 - length % 4 * 8)
            }
            None => (bytes.iter().rev()).fold(SPACES, |rest, &byte| rest << 8 | u64::from(byte)),
        };
        let whole = i32x8::splat(simd, length as i32 / 4);
        let half = |first: usize| {
            let groups = i32x8::from_fn(simd, |lane| (first + lane) as i32);
            let (inside, zero) = (groups.simd_lt(whole), i32x8::splat(simd, 0));
            let start = bytes.as_ptr().cast::<i32>().wrapping_add(first);
            // SAFETY: the mask selects only groups inside the slice, and the rest are not accessed.
            let loaded = unsafe { _mm256_maskload_epi32(start, inside.select(!zero, zero).into()) };
            let padding = groups
                .simd_eq(whole)
                .select(zero + rest as i32, zero + SPACES as i32);
            inside.select(loaded.simd_into(simd), padding)
        };
        let window: i32x16<_> = half(0).combine(half(8));
        window.bitcast::<u8x64<_>>().to_array()
    }
);

/// WebAssembly has no masked load, and a copy of unknown length is a call into the host. So a quarter
/// of the window that would pass the end is loaded from further back, and moved into place.
#[cfg(target_feature = "simd128")]
#[inline(always)]
fn load_shifted(bytes: &[u8]) -> [u8; WINDOW] {
    use std::arch::wasm32::{u8x16_add, u8x16_splat, u8x16_swizzle, u64x2, v128, v128_xor};

    use fearless_simd::u8x16;
    let vector = |bytes: [u8; 16]| v128::from(u8x16::simd_from(portable(), bytes));
    let lanes = vector([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);
    let spaces = u8x16_splat(b' ');
    // A swizzle fills with zeros, which the second flip turns into spaces.
    let shifted = |quarter: v128, by: usize| {
        let from = u8x16_add(lanes, u8x16_splat(by as u8));
        v128_xor(u8x16_swizzle(v128_xor(quarter, spaces), from), spaces)
    };
    let quarters = if let Some(last) = bytes.len().checked_sub(16) {
        let quarter = |wanted: usize| {
            let start = wanted.min(last);
            let loaded = bytes[start..].first_chunk().expect("16 bytes follow");
            shifted(vector(*loaded), wanted - start)
        };
        [quarter(0), quarter(16), quarter(32), quarter(48)]
    } else {
        const SPACES: u64 = u64::from_le_bytes([b' '; 8]);
        let first = match (bytes.first_chunk(), bytes.last_chunk()) {
            (Some(&head), Some(&tail)) => {
                let rest = (u64::from_le_bytes(tail) ^ SPACES) >> 8 >> (8 * (15 - bytes.len()));
                u64x2(u64::from_le_bytes(head), rest ^ SPACES)
            }
            _ => {
                let push = |head: u64, &byte: &u8| head << 8 | u64::from(byte);
                u64x2(bytes.iter().rev().fold(SPACES, push), SPACES)
            }
        };
        [first, spaces, spaces, spaces]
    };
    bytemuck::cast(quarters.map(|quarter| u8x16::simd_from(portable(), quarter).to_array()))
}

/// The first window of `bytes`, filled up with spaces.
#[inline(always)]
pub(crate) fn load_padded<S: Simd>(simd: S, bytes: &[u8]) -> u8x64<S> {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = simd.level().as_avx512() {
        return load_masked(avx512, bytes).simd_into(simd);
    }
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        return load_masked_by_fours(avx2, bytes).simd_into(simd);
    }
    if let Some(window) = bytes.first_chunk::<WINDOW>() {
        return (*window).simd_into(simd);
    }
    #[cfg(target_feature = "simd128")]
    let window = load_shifted(bytes);
    #[cfg(not(target_feature = "simd128"))]
    let window = {
        let mut window = [b' '; WINDOW];
        window[..bytes.len()].copy_from_slice(bytes);
        window
    };
    window.simd_into(simd)
}

/// A bit for each byte that differs in the first window of two equally long slices.
#[inline(always)]
fn differences<S: Simd>(simd: S, a: &[u8], b: &[u8]) -> u64 {
    !load_padded(simd, a)
        .simd_eq(load_padded(simd, b))
        .to_bitmask()
}

/// How many leading bytes are equal.
#[inline(always)]
pub(crate) fn common_prefix<S: Simd>(simd: S, a: &[u8], b: &[u8]) -> usize {
    let length = a.len().min(b.len());
    let mut at = 0;
    while at < length {
        let differ = differences(simd, &a[at..length], &b[at..length]);
        if differ != 0 {
            return at + differ.trailing_zeros() as usize;
        }
        at += WINDOW;
    }
    length
}

/// `a == b`, which WebAssembly would work out a byte at a time.
#[inline(always)]
pub(crate) fn are_equal(a: &[u8], b: &[u8]) -> bool {
    if cfg!(target_feature = "simd128") {
        a.len() == b.len() && common_prefix(portable(), a, b) == a.len()
    } else {
        a == b
    }
}

/// The same for a caller with a SIMD level. Most texts that differ are told apart with one branch.
#[inline(always)]
pub(crate) fn is_copy<S: Simd>(simd: S, a: &[u8], b: &[u8]) -> bool {
    if S::u8s::LEN < WINDOW {
        return are_equal(a, b);
    }
    differences(simd, a, b) | (a.len() ^ b.len()) as u64 == 0
        && (a.len() <= WINDOW || common_prefix(simd, a, b) == a.len())
}

/// How many trailing bytes are equal.
#[inline(always)]
pub(crate) fn common_suffix<S: Simd>(simd: S, a: &[u8], b: &[u8]) -> usize {
    let length = a.len().min(b.len());
    let (a, b) = (&a[a.len() - length..], &b[b.len() - length..]);
    let mut end = length;
    while end > 0 {
        let start = end.saturating_sub(WINDOW);
        let differ = differences(simd, &a[start..end], &b[start..end]);
        if differ != 0 {
            return length - start - 1 - differ.ilog2() as usize;
        }
        end = start;
    }
    length
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_of_any_length_is_padded_with_spaces() {
        let bytes: Vec<u8> = (100..200).collect();
        for (name, level) in Level::available() {
            for length in 0..WINDOW + 9 {
                let window =
                    with_simd!(level, simd => load_padded(simd, &bytes[1..][..length]).to_array());
                let mut expected = bytes[1..][..length].to_vec();
                expected.resize(WINDOW, b' ');
                assert_eq!(window[..], expected, "{name}, {length} bytes");
            }
        }
    }
}
