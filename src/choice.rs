//! The enums of the config.

use std::fmt;

use serde::de::value::U32Deserializer;
use serde::de::{self, DeserializeSeed, Deserializer, EnumAccess, VariantAccess, Visitor};

/// Declares a choice that has the same names in JSON, on the command line and in messages.
macro_rules! choice {
    ($(#[$doc:meta])* $name:ident { $($variants:tt)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
        #[cfg_attr(test, derive(schemars::JsonSchema), schemars(!remote))]
        #[serde(remote = "Self", rename_all = "kebab-case")]
        #[non_exhaustive]
        pub enum $name { $($variants)* }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, to: S) -> std::result::Result<S::Ok, S::Error> {
                Self::serialize(self, to)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            #[inline(never)]
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> std::result::Result<Self, D::Error> {
                Self::deserialize($crate::choice::ByName(from))
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                serde::Serialize::serialize(self, f)
            }
        }
    };
}

pub(crate) use choice;

/// Reads every choice with one copy of the parser, where serde would derive 1 kB for each.
pub(crate) struct ByName<D>(pub D);

impl<'de, D: Deserializer<'de>> Deserializer<'de> for ByName<D> {
    type Error = D::Error;

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        visitor.visit_enum(U32Deserializer::new(Names { name, variants }.read(self.0)?))
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_any(visitor)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map struct identifier ignored_any
    }
}

/// The names of a choice and of its variants. It reads a variant as its index.
struct Names {
    name: &'static str,
    variants: &'static [&'static str],
}

impl Names {
    #[inline(never)]
    fn read<'de, D: Deserializer<'de>>(self, from: D) -> Result<u32, D::Error> {
        from.deserialize_enum(self.name, self.variants, self)
    }
}

impl<'de> DeserializeSeed<'de> for Names {
    type Value = u32;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<u32, D::Error> {
        from.deserialize_identifier(self)
    }
}

impl<'de> Visitor<'de> for Names {
    type Value = u32;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "enum {}", self.name)
    }

    fn visit_enum<A: EnumAccess<'de>>(self, data: A) -> Result<u32, A::Error> {
        let (index, content) = data.variant_seed(self)?;
        content.unit_variant().map(|()| index)
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<u32, E> {
        let index = self.variants.iter().position(|&known| known == name);
        (index.map(|index| index as u32)).ok_or_else(|| E::unknown_variant(name, self.variants))
    }

    /// Binary formats store the index, which the choice itself checks.
    fn visit_u64<E: de::Error>(self, index: u64) -> Result<u32, E> {
        Ok(u32::try_from(index).unwrap_or(u32::MAX))
    }
}
