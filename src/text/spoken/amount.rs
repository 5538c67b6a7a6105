//! A number as `spoken` writes it, and reading one from digits.

use std::fmt::{self, Display};

use super::lexicon::{Kind, Options};
use crate::text::chars::{Class, class};

/// `digits / 10^decimals`, written with at least `width` digits before the point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Value {
    pub digits: u128,
    pub decimals: u32,
    /// Over 0 only with leading zeros, which are spoken.
    pub width: u32,
}

impl Value {
    /// Longer numbers are left as they are written.
    pub(super) const MAX_DIGITS: u32 = 30;
    pub(super) const LIMIT: u128 = 10u128.pow(Self::MAX_DIGITS);

    pub(super) fn whole(digits: u128) -> Self {
        Self {
            digits,
            ..Self::default()
        }
    }

    /// The value, if it is a whole number with no leading zeros.
    pub(super) fn plain(self) -> Option<u128> {
        (self.decimals == 0 && self.width == 0).then_some(self.digits)
    }

    /// Reads `1,205`, `2.5`, `.5`, `007` or `1½`, with the separators of the language.
    pub(super) fn parse(text: &str, options: &Options) -> Option<Self> {
        if !text.starts_with(|c: char| c.is_ascii_digit() || c == '.')
            || text.len() > 2 * Self::MAX_DIGITS as usize
        {
            return None;
        }
        if let Some(whole) = text.strip_suffix('½') {
            return Self::parse(whole, options)
                .filter(|whole| whole.plain().is_some())?
                .with_decimals(5, 1);
        }
        let (group, point) = if options.decimal_comma {
            ('.', ',')
        } else {
            (',', '.')
        };
        let (mut whole, mut fraction) = text.split_once(point).unwrap_or((text, ""));
        if let Some((first, rest)) = whole.split_once(group) {
            // Indian grouping has twos before the last three.
            let grouped = (1..=3).contains(&first.len())
                && !first.starts_with('0')
                && rest.rsplit(group).enumerate().all(|(at, digits)| {
                    digits.len() == 3 || at > 0 && digits.len() == 2 && group == ','
                });
            match (grouped, group, fraction) {
                (true, ..) => {}
                (false, '.', "") => (whole, fraction) = (first, rest),
                _ => return None,
            }
        }
        let mut value = Self::default();
        for byte in whole
            .bytes()
            .filter(|&byte| byte != group as u8)
            .chain(fraction.bytes())
        {
            value.digits = value.digits * 10 + u128::from(char::from(byte).to_digit(10)?);
            value = value.checked()?;
        }
        value.decimals = fraction.len() as u32;
        value.width = if whole.len() > 1 && whole.starts_with('0') {
            whole.len() as u32
        } else {
            0
        };
        value
            .checked()
            .filter(|_| text.ends_with(|c: char| c.is_ascii_digit()))
    }

    fn checked(self) -> Option<Self> {
        (self.digits < Self::LIMIT && self.decimals.max(self.width) < Self::MAX_DIGITS)
            .then_some(self)
    }

    /// With `count` more digits after the point.
    pub(super) fn with_decimals(self, digits: u128, count: u32) -> Option<Self> {
        let place = 10u128.checked_pow(count).filter(|&place| digits < place)?;
        let digits = self.digits.checked_mul(place)?.checked_add(digits)?;
        Self {
            digits,
            decimals: self.decimals + count,
            ..self
        }
        .checked()
    }

    pub(super) fn times(self, scale: u128) -> Option<Self> {
        Self {
            digits: self.digits.checked_mul(scale)?,
            width: 0,
            ..self
        }
        .trimmed()
        .checked()
    }

    /// Without zeros at the end of its decimals.
    pub(super) fn trimmed(mut self) -> Self {
        while self.decimals > 0 && self.digits.is_multiple_of(10) {
            (self.digits, self.decimals) = (self.digits / 10, self.decimals - 1);
        }
        self
    }
}

/// A number with all that is said as a part of it.
#[derive(Clone, Copy)]
pub(super) struct Amount {
    pub negative: bool,
    pub value: Value,
    pub kind: Kind,
    pub unit: Option<&'static str>,
    pub options: &'static Options,
}

pub(super) fn is_currency_sign(symbol: &str) -> bool {
    symbol.chars().map(class).eq([Class::Currency])
}

pub(super) fn is_money(unit: &str) -> bool {
    !unit.starts_with(|c| class(c) == Class::Suffix)
}

impl Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unit = self.unit.unwrap_or_default();
        let (lead, trail) = if is_currency_sign(unit) {
            (unit, "")
        } else {
            ("", unit)
        };
        // `$1.50` and `$1.5` are one amount. With no unit, 3.10 and 3.1 may be two versions.
        let Value {
            digits,
            decimals,
            width,
        } = if self.unit.is_some() {
            self.value.trimmed()
        } else {
            self.value
        };
        let (place, width, decimals) = (10u128.pow(decimals), width as usize, decimals as usize);
        write!(
            f,
            "{}{lead}{:0width$}",
            if self.negative { "-" } else { "" },
            digits / place
        )?;
        if decimals > 0 {
            write!(
                f,
                "{}{:0decimals$}",
                if self.options.decimal_comma { ',' } else { '.' },
                digits % place
            )?;
        }
        f.write_str(match self.kind {
            Kind::Cardinal => trail,
            Kind::Ordinal if self.options.english => super::english::ordinal_mark(digits),
            Kind::Ordinal => self.options.ordinal_mark,
            Kind::Plural => "s",
        })
    }
}
