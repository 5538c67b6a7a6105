//! What `-e` decides: how long a character is, and which letters have two cases.

use std::path::Path;

use crate::cli::failure::Failure;
use werscore::corpus::nist::Text;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Encoding {
    /// Every byte is a character.
    #[default]
    Ascii,
    /// The same, with the cases of ISO 8859-1.
    Latin,
    /// A byte above ASCII starts a character of two.
    Gb,
    Utf8,
    Turkish,
    Vietnamese,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Case {
    Lower,
    Upper,
}

const TURKISH: &str = "çöüğş";
const VIETNAMESE: &str = "đáàảãạăắằẳẵặâấầẩẫậéèẻẽẹêếềểễệíìỉĩịóòỏõọơớờởỡợôốồổỗộúùủũụưứừửữựýỳỷỹỵ";

impl Encoding {
    pub fn named(name: &str, language: Option<&str>) -> Option<Self> {
        let language = language.unwrap_or("generic").to_ascii_lowercase();
        Some(match (&*name.to_ascii_lowercase(), &*language) {
            ("ascii", "generic") => Self::Ascii,
            ("ext_ascii", "generic") => Self::Latin,
            ("gb" | "euc", "generic") => Self::Gb,
            ("utf-8", "generic") => Self::Utf8,
            ("utf-8", "babel_turkish") => Self::Turkish,
            ("utf-8", "babel_vietnamese") => Self::Vietnamese,
            _ => return None,
        })
    }

    fn is_utf8(self) -> bool {
        matches!(self, Self::Utf8 | Self::Turkish | Self::Vietnamese)
    }

    /// A file's bytes, once they are known to be text.
    pub fn read(self, path: &Path) -> Result<Vec<u8>, Failure> {
        let name = &path.display().to_string();
        let bytes = std::fs::read(path)
            .map_err(|error| Failure::Message(format!("cannot read {name}: {error}")))?;
        let file = Text {
            name,
            bytes: &bytes,
        };
        if let Some(at) = memchr::memchr(0, &bytes) {
            let cause =
                "a NUL byte; the file is damaged, is not text, or is UTF-16: save it as UTF-8";
            return Err(file.error(&bytes[at..], cause).into());
        }
        if self.is_utf8()
            && let Err(error) = simdutf8::compat::from_utf8(&bytes)
        {
            let cause = "not UTF-8 text, as -e says that it is";
            return Err(file.error(&bytes[error.valid_up_to()..], cause).into());
        }
        Ok(bytes)
    }

    /// Each character of `text`.
    pub fn characters(self, mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
        std::iter::from_fn(move || {
            let length = match *text.first()? {
                0x80.. if self == Self::Gb => 2,
                first @ 0x80.. if self.is_utf8() => first.leading_ones() as usize,
                _ => 1,
            };
            text.split_off(..length.min(text.len()))
        })
    }

    /// Changes the case of `bytes` from `start` on.
    pub fn convert(self, bytes: &mut Vec<u8>, start: usize, case: Case) {
        let ascii = |part: &mut [u8]| match case {
            Case::Lower => part.make_ascii_lowercase(),
            Case::Upper => part.make_ascii_uppercase(),
        };
        let part = &mut bytes[start..];
        match self {
            Self::Ascii | Self::Utf8 => ascii(part),
            Self::Latin => {
                ascii(part);
                for byte in part.iter_mut().filter(|byte| **byte >= 0xc0) {
                    *byte = if case == Case::Lower {
                        *byte | 0x20
                    } else {
                        *byte & !0x20
                    };
                }
            }
            Self::Gb => {
                let mut second = false;
                for byte in part {
                    if !second {
                        ascii(std::slice::from_mut(byte));
                    }
                    second = !second && !byte.is_ascii();
                }
            }
            Self::Turkish | Self::Vietnamese => {
                let text = String::from_utf8_lossy(part);
                let text: String = text.chars().map(|c| self.letter(c, case)).collect();
                bytes.truncate(start);
                bytes.extend(text.bytes());
            }
        }
    }

    fn letter(self, c: char, case: Case) -> char {
        let lower = c.to_lowercase().next().unwrap_or(c);
        let letters = if self == Self::Turkish {
            TURKISH
        } else {
            VIETNAMESE
        };
        match (self, c, case) {
            (Self::Turkish, 'I', Case::Lower) => 'ı',
            (Self::Turkish, 'İ', Case::Lower) => 'i',
            (Self::Turkish, 'ı', Case::Upper) => 'I',
            (Self::Turkish, 'i', Case::Upper) => 'İ',
            _ if !c.is_ascii() && !letters.contains(lower) => c,
            (_, _, Case::Lower) => lower,
            (_, _, Case::Upper) => c.to_uppercase().next().unwrap_or(c),
        }
    }
}
