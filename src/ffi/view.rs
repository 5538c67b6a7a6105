//! Borrowing the caller's memory. Every raw pointer of the C ABI becomes a slice here.

use std::ffi::c_char;
use std::fmt;

use smallvec::SmallVec;

use crate::error::utf8;
use crate::memory::Grow;
use crate::{Counts, Error, ErrorKind, Result, Side};

/// A view of `length` bytes. It owns nothing and needs no terminating NUL.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Str {
    /// The first byte. May be NULL when `length` is 0.
    pub data: *const c_char,
    /// The number of bytes.
    pub length: usize,
}

// SAFETY: a view is only read through, and the caller leaves its bytes alone during the call.
unsafe impl Sync for Str {}

impl Str {
    pub(super) const EMPTY: Self = Self {
        data: c"".as_ptr(),
        length: 0,
    };

    /// # Safety
    /// As for [`array`].
    #[inline]
    pub(super) unsafe fn bytes<'a>(self, name: &str) -> Result<&'a [u8]> {
        // SAFETY: the caller's promise.
        unsafe { array(self.data.cast(), self.length, name) }
    }

    /// # Safety
    /// As for [`array`].
    pub(super) unsafe fn text<'a>(self, name: &str) -> Result<&'a str> {
        // SAFETY: the caller's promise.
        utf8(unsafe { self.bytes(name) }?)
    }

    /// The text of a JSON object, where no text stands for one with no keys.
    ///
    /// # Safety
    /// As for [`array`].
    pub(super) unsafe fn object<'a>(self, name: &str) -> Result<&'a str> {
        // SAFETY: the caller's promise.
        let json = unsafe { self.text(name) }?;
        Ok(if json.is_empty() { "{}" } else { json })
    }

    /// A path: any bytes on Unix, whose file names need not be text, and UTF-8 elsewhere.
    ///
    /// # Safety
    /// As for [`array`].
    #[cfg(feature = "files")]
    pub(super) unsafe fn path<'a>(self, name: &str) -> Result<&'a std::path::Path> {
        // SAFETY: the caller's promise.
        let bytes = unsafe { self.bytes(name) }?;
        #[cfg(unix)]
        let path: &std::ffi::OsStr = std::os::unix::ffi::OsStrExt::from_bytes(bytes);
        #[cfg(not(unix))]
        let path = utf8(bytes)?;
        Ok(path.as_ref())
    }

    /// The bytes of one side of a pair, which an error names.
    ///
    /// # Safety
    /// As for [`array`].
    #[inline]
    pub(super) unsafe fn of<'a>(self, side: Side) -> Result<&'a [u8]> {
        // SAFETY: the caller's promise.
        unsafe { side_array(self.data.cast(), self.length, side) }
    }

    /// The same as text.
    ///
    /// # Safety
    /// As for [`array`].
    pub(super) unsafe fn side<'a>(self, side: Side) -> Result<&'a str> {
        // SAFETY: the caller's promise.
        utf8(unsafe { self.of(side) }?).map_err(|e| e.on(side))
    }
}

/// Text that a handle lends to C. It ends in a NUL, so that `printf` can take it.
pub(super) struct Terminated(String);

impl Terminated {
    pub(super) fn new(mut text: String) -> Result<Self> {
        if !text.is_empty() {
            text.try_reserve_exact(1)?;
            text.push('\0');
        }
        Ok(Self(text))
    }

    pub(super) fn text(&self) -> &str {
        self.0.strip_suffix('\0').unwrap_or_default()
    }

    pub(super) fn view(&self) -> Str {
        if self.0.is_empty() {
            return Str::EMPTY;
        }
        Str {
            data: self.0.as_ptr().cast(),
            length: self.0.len() - 1,
        }
    }
}

/// An array that a handle lends to C. One with no items is NULL, since its own pointer would dangle.
pub(super) fn lend<T>(items: &[T]) -> *const T {
    if items.is_empty() {
        std::ptr::null()
    } else {
        items.as_ptr()
    }
}

/// The error for an argument that cannot be right.
#[cold]
pub(super) fn invalid(message: fmt::Arguments<'_>) -> Error {
    Error::new(ErrorKind::InvalidArgument, message.to_string())
}

/// The argument called `name`, which may not be NULL.
#[inline]
pub(super) fn required<T>(argument: Option<T>, name: &str) -> Result<T> {
    #[cold]
    #[inline(never)]
    fn null(name: &str) -> Error {
        invalid(format_args!("{name} is NULL"))
    }
    argument.ok_or_else(|| null(name))
}

/// Refuses what can be seen to be no array of `length` items.
#[inline]
fn check_array<T>(data: *const T, length: usize, name: &str) -> Result<()> {
    let fault = if data.is_null() {
        "is NULL"
    } else if !data.is_aligned() {
        "is not aligned for its type"
    } else if length > isize::MAX as usize / size_of::<T>() {
        "is longer than memory"
    } else {
        return Ok(());
    };
    Err(bad_array(name, fault, length))
}

#[cold]
#[inline(never)]
fn bad_array(name: &str, fault: &str, length: usize) -> Error {
    invalid(format_args!("{name} {fault} (length {length})"))
}

/// # Safety
/// Unless it is NULL, `data` points to `length` items that stay unchanged for `'a`.
#[inline]
pub(super) unsafe fn array<'a, T>(data: *const T, length: usize, name: &str) -> Result<&'a [T]> {
    if length == 0 {
        return Ok(&[]);
    }
    check_array(data, length, name)?;
    #[cfg(test)]
    super::panics::trap_array(data.cast());
    // SAFETY: checked above, with the caller's promise.
    Ok(unsafe { std::slice::from_raw_parts(data, length) })
}

/// The same for one side of a pair, which an error names.
///
/// # Safety
/// As for [`array`].
#[inline]
pub(super) unsafe fn side_array<'a, T>(
    data: *const T,
    length: usize,
    side: Side,
) -> Result<&'a [T]> {
    // SAFETY: the caller's promise.
    unsafe { array(data, length, "the array") }.map_err(|e| e.on(side))
}

/// The optional output array `each`.
///
/// # Safety
/// Unless it is NULL, `each` has room for `length` counts that nothing else uses for `'a`.
pub(super) unsafe fn each<'a>(
    each: *mut Counts,
    length: usize,
) -> Result<Option<&'a mut [Counts]>> {
    if each.is_null() {
        return Ok(None);
    }
    check_array(each, length, "each")?;
    // SAFETY: checked above, with the caller's promise. C may hand over uninitialised memory,
    // which a slice may not cover; all zeros are valid counts.
    unsafe {
        each.write_bytes(0, length);
        Ok(Some(std::slice::from_raw_parts_mut(each, length)))
    }
}

/// The same for a call that needs the counts itself. If `each` is NULL, they go into `spare`.
///
/// # Safety
/// As for [`each`].
pub(super) unsafe fn each_or_spare(
    each: *mut Counts,
    length: usize,
    spare: &mut Vec<Counts>,
) -> Result<&mut [Counts]> {
    // SAFETY: the caller's promise.
    if let Some(each) = unsafe { self::each(each, length) }? {
        return Ok(each);
    }
    spare.grow_to(length, Counts::default())?;
    Ok(spare)
}

/// An output array of numbers.
///
/// # Safety
/// Unless it is NULL, `data` has room for `length` numbers that nothing else uses for `'a`.
pub(super) unsafe fn output<'a, T: bytemuck::Zeroable>(
    data: *mut T,
    length: usize,
    name: &str,
) -> Result<&'a mut [T]> {
    if length == 0 {
        return Ok(&mut []);
    }
    check_array(data, length, name)?;
    // SAFETY: as in `each`.
    unsafe {
        data.write_bytes(0, length);
        Ok(std::slice::from_raw_parts_mut(data, length))
    }
}

/// One side's tokens. An utterance of ordinary length stays on the stack.
pub(super) type Tokens<'a> = SmallVec<[&'a [u8]; 128]>;

/// Fills `tokens` in place, since returning it would copy the whole inline buffer.
///
/// # Safety
/// As for [`array`], for the array and for each view in it.
pub(super) unsafe fn read_tokens(
    tokens: &mut Tokens<'_>,
    views: *const Str,
    length: usize,
    side: Side,
) -> Result<()> {
    // SAFETY: the caller's promise.
    let views = unsafe { side_array(views, length, side) }?;
    tokens
        .try_reserve_exact(length)
        .map_err(|_| Error::out_of_memory())?;
    for (index, view) in views.iter().enumerate() {
        // SAFETY: the caller's promise.
        let token = unsafe { view.bytes("the token") };
        tokens.push(token.map_err(|e| e.on(side).in_item(index))?);
    }
    Ok(())
}

/// The tokens of a whole batch.
///
/// # Safety
/// As for [`array`], for the array and for each view in it.
pub(super) unsafe fn token_list<'a>(views: *const Str, length: usize) -> Result<Vec<&'a [u8]>> {
    // SAFETY: the caller's promise.
    unsafe {
        crate::memory::map(array(views, length, "tokens")?, |view| {
            view.bytes("a token")
        })
    }
}
