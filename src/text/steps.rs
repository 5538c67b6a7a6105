//! The steps of the normaliser, each of which can be set alone.

use crate::choice::choice;

choice! {
    /// What becomes of capital letters.
    Case {
        /// Leave them
        Keep,
        /// Fold them to one case
        Fold,
    }
}

choice! {
    /// What becomes of punctuation and symbols.
    Punctuation {
        /// Leave them in their words
        Keep,
        /// Punctuation is a word boundary; symbols that are read aloud are tokens
        Remove,
        /// Each mark is a token
        Split,
    }
}

choice! {
    /// What becomes of an apostrophe inside a word.
    Apostrophes {
        /// Leave it as written
        Keep,
        /// Give it one shape
        Unify,
        /// Drop it and join the parts
        Remove,
        /// Make it a word boundary
        Split,
    }
}

choice! {
    /// What becomes of a hyphen inside a word.
    Hyphens {
        /// Leave it
        Keep,
        /// Make it a word boundary
        Split,
        /// Drop it and join the parts, unless both are digits
        Join,
    }
}

choice! {
    /// What becomes of tags in angle or square brackets.
    Tags {
        /// Count them as words
        Keep,
        /// Drop all but the unknown word
        Remove,
    }
}

choice! {
    /// The Unicode form.
    Form {
        /// Leave the code points as they are
        Keep,
        /// Compose, and drop invisible characters
        Nfc,
        /// The same, with one form for full-width letters, ligatures and the like
        Nfkc,
    }
}

choice! {
    /// What becomes of accents, and of the optional marks of Arabic and Hebrew.
    Diacritics {
        /// Leave them
        Keep,
        /// Drop those that the language treats as optional
        Optional,
        /// Drop them all; vowel signs and tone marks of other scripts stay
        Remove,
    }
}

choice! {
    /// What becomes of a language that is written in two scripts.
    Script {
        /// Leave each as written
        Keep,
        /// Traditional Chinese becomes simplified; Cyrillic Uzbek and Serbian become Latin
        Unify,
    }
}

/// The languages whose spelling needs a rule of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spelling {
    /// No language was named, so only rules that harm none apply.
    Unknown,
    Common,
    /// `it 's` is `it's`, and a comma is never a decimal point.
    English,
    /// `l' arbre` is `l'arbre`.
    Eliding,
    /// `▲` before a number is a minus.
    Japanese,
    /// An apostrophe before a word's first vowel is the okina.
    Polynesian,
    /// The mark under `s` and `t` is a comma.
    Romanian,
    /// The tone of `oa`, `oe` and `uy` may stand on either vowel.
    Vietnamese,
    /// `I` is the capital of `ı`, and `İ` of `i`.
    Turkic,
    /// The dots of `ё` and stress marks are optional.
    Russian,
    /// An apostrophe after `o` or `g` is part of the letter, even at the end of a word.
    Uzbek,
    /// Short vowels and the stretching stroke are optional, and the yeh, kaf and heh of another
    /// language's keyboard are the language's own.
    Arabic,
    /// As for Arabic.
    Persian,
    /// As for Arabic.
    Urdu,
    /// Vowel points and cantillation are optional.
    Hebrew,
}

/// Each language that has rules of its own, with their version. Raise the version with any change
/// that can move a score in that language alone. It is part of that language's signatures only.
const LANGUAGE_RULES: &[(&str, Spelling, u32)] = &[
    ("ar", Spelling::Arabic, 1),
    ("az", Spelling::Turkic, 1),
    ("ca", Spelling::Eliding, 1),
    ("en", Spelling::English, 1),
    ("fa", Spelling::Persian, 1),
    ("fr", Spelling::Eliding, 1),
    ("haw", Spelling::Polynesian, 1),
    ("he", Spelling::Hebrew, 1),
    ("it", Spelling::Eliding, 1),
    ("ja", Spelling::Japanese, 1),
    ("ro", Spelling::Romanian, 1),
    ("ru", Spelling::Russian, 1),
    ("sm", Spelling::Polynesian, 1),
    ("to", Spelling::Polynesian, 1),
    ("tr", Spelling::Turkic, 1),
    ("ty", Spelling::Polynesian, 1),
    ("ur", Spelling::Urdu, 1),
    ("uz", Spelling::Uzbek, 1),
    ("vi", Spelling::Vietnamese, 1),
];

impl Spelling {
    /// For the primary subtag of a language tag.
    pub(crate) fn of(language: &str) -> Self {
        let row = LANGUAGE_RULES.iter().find(|(code, ..)| *code == language);
        match row {
            Some(&(_, spelling, _)) => spelling,
            None if matches!(language, "" | "und" | "mul") => Self::Unknown,
            None => Self::Common,
        }
    }

    /// The version of a language's own rules, if it has any.
    pub(crate) fn version(language: &str) -> Option<u32> {
        let row = LANGUAGE_RULES.iter().find(|(code, ..)| *code == language);
        row.map(|&(.., version)| version)
    }
}

/// What the `script` step does in one language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Transliteration {
    /// Traditional characters become simplified.
    Chinese,
    /// Cyrillic becomes Latin.
    Serbian,
    /// Cyrillic becomes the Latin alphabet of 1995.
    Uzbek,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Steps {
    pub case: Case,
    pub punctuation: Punctuation,
    pub apostrophes: Apostrophes,
    pub hyphens: Hyphens,
    pub tags: Tags,
    pub form: Form,
    pub diacritics: Diacritics,
    /// None if the step is off, or the language has one script.
    pub script: Option<Transliteration>,
    pub spelling: Spelling,
}

impl Steps {
    pub(crate) const RAW: Steps = Steps {
        case: Case::Keep,
        punctuation: Punctuation::Keep,
        apostrophes: Apostrophes::Keep,
        hyphens: Hyphens::Keep,
        tags: Tags::Keep,
        form: Form::Keep,
        diacritics: Diacritics::Keep,
        script: None,
        spelling: Spelling::Common,
    };

    pub(crate) const BASIC: Steps = Steps {
        case: Case::Fold,
        punctuation: Punctuation::Remove,
        apostrophes: Apostrophes::Unify,
        hyphens: Hyphens::Split,
        tags: Tags::Remove,
        form: Form::Nfkc,
        diacritics: Diacritics::Optional,
        script: None,
        spelling: Spelling::Common,
    };

    /// Whether any step changes letters.
    pub(super) fn folds(&self) -> bool {
        (self.case, self.form, self.diacritics) != (Case::Keep, Form::Keep, Diacritics::Keep)
    }

    /// Whether no letter changes otherwise than under `basic` with no language.
    pub(super) fn is_usual(&self) -> bool {
        use Spelling::{Common, Eliding, English, Japanese, Polynesian, Unknown, Uzbek};
        let has_usual_letters = matches!(
            self.spelling,
            Unknown | Common | English | Eliding | Japanese | Polynesian | Uzbek
        );
        has_usual_letters && self.diacritics != Diacritics::Remove && self.tags == Tags::Remove
    }

    /// Whether any step changes what stands between letters.
    pub(super) fn finds_words(&self) -> bool {
        (self.punctuation, self.apostrophes, self.hyphens, self.tags)
            != (
                Punctuation::Keep,
                Apostrophes::Keep,
                Hyphens::Keep,
                Tags::Keep,
            )
    }

    /// Whether ASCII letters, digits and inner apostrophes need only lower-casing.
    pub(super) fn only_lowers_ascii(&self) -> bool {
        self.case == Case::Fold
            && self.spelling != Spelling::Turkic
            && matches!(self.apostrophes, Apostrophes::Keep | Apostrophes::Unify)
    }
}
