//! Texts, tokens or ids as numbers that hold across any number of sides.

use super::detail::Detail;
use super::pair::{Input, check_tokens};
use super::scratch::Scratch;
use crate::error::utf8;
use crate::memory::Grow;
use crate::{Census, Context, Error, ErrorKind, MAX_TOKENS, Mark, Pair, Result, Side};

impl<'a> Input<'a> {
    /// The pair of it and nothing.
    pub(super) fn alone(self) -> Pair<'a> {
        match self {
            Self::Text(text, marks) => Pair::Marked(text, &[], marks),
            Self::Tokens(tokens) => Pair::Tokens(tokens, &[]),
            Self::Ids(ids) => Pair::Ids(ids, &[]),
        }
    }
}

impl Context {
    /// Whether `text` is one sequence of tokens that all count, whatever it is paired with.
    pub(crate) fn is_one_sequence(&self, text: &str, marks: &[Mark]) -> bool {
        self.obstacle(Input::Text(text.as_bytes(), marks)).is_none()
    }

    /// What keeps it from being one.
    fn obstacle(&self, input: Input) -> Option<&'static str> {
        if self.aspect.is_some() && matches!(input, Input::Text(..)) {
            return Some("the units punctuation and case; choose another unit");
        }
        self.may_have_choices(input.alone()).then_some(
            "alternatives, optional words, fragments, several references or compounds; use a \
             config without them",
        )
    }

    /// Appends the numbers of the tokens. They hold until the scratch's vocabulary is cleared.
    pub(super) fn append_numbers(
        &self,
        input: Input,
        side: Side,
        scratch: &mut Scratch,
        numbers: &mut Vec<u32>,
    ) -> Result<()> {
        if let Some(obstacle) = self.obstacle(input) {
            let cause = format!("partial scoring and all pairs do not take {obstacle}");
            return Err(Error::new(ErrorKind::InvalidConfig, cause).on(side));
        }
        let census = &mut Census::default();
        let Input::Text(text, _) = input else {
            let (prepared, work) = (&mut scratch.sides[0], &mut scratch.work);
            self.prepare(input, side, Detail::Counts, prepared, work, census)?;
            return numbers.try_extend(prepared.ids.iter().copied());
        };
        let start = numbers.len();
        let append = |id, _: &[u8]| numbers.try_push(id);
        utf8(text)
            .and_then(|text| self.each_token(text, side, &mut false, scratch, census, append))
            .map_err(|error| error.on(side))?;
        check_tokens(numbers.len() - start, side)
    }

    /// The ids as they are, if none needs skipping.
    pub(super) fn borrow_numbers<'a>(&self, input: Input<'a>) -> Option<&'a [u32]> {
        match input {
            Input::Ids(ids) if self.config.ignore_ids.is_empty() && ids.len() <= MAX_TOKENS => {
                Some(bytemuck::cast_slice(ids))
            }
            _ => None,
        }
    }
}
