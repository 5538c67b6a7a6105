//! The one grammar of whole numbers, over the roles that a language's table gives its words.

use std::ops::Range;

use super::amount::Value;
use super::lexicon::{JoinerAfter, Kind, Lexicon, Numeral, Options, Roles};
use super::passage::Gap;
use crate::Span;

/// A word, a form of several words, or a part of a compound word.
#[derive(Clone)]
pub(super) struct Item {
    pub roles: &'static Roles,
    /// The value of digits.
    pub written: Option<Value>,
    pub words: Range<usize>,
    /// For a part of a compound, its bytes in the word.
    pub part: Option<Span>,
    pub gap: Gap,
}

impl Item {
    pub(super) fn scale(&self) -> Option<Numeral> {
        self.roles.numeral.filter(|numeral| numeral.scale)
    }
}

/// A whole number, read from the first `length` items.
#[derive(Clone, Copy, Default)]
pub(super) struct Whole {
    pub value: u128,
    pub kind: Kind,
    pub length: usize,
}

/// The terms that a scale word has closed, largest first, each as its value and its scale.
type Terms = smallvec::SmallVec<[(u128, u128); 8]>;

/// The longest whole number at the start of `items`.
pub(super) fn whole(items: &[Item], options: &Options) -> Option<Whole> {
    let mut terms = Terms::new();
    // What has been added since the last scale word, and what the next addend must stay under.
    let (mut group, mut room) = (0, u128::MAX);
    // The reading so far, and that up to the last scale word, to fall back on.
    let (mut best, mut closed) = (None::<Whole>, None::<Whole>);
    // After a comma the number goes on only if another scale word comes.
    let mut unsure = false;
    loop {
        let mut at = best.map_or(0, |whole| whole.length);
        let after_scale = closed.is_some_and(|whole| whole.length == at);
        let may_join = match options.joiner_after {
            JoinerAfter::Scale => after_scale,
            JoinerAfter::Tens => room == 10,
            JoinerAfter::Any => true,
        };
        let joined = best.is_some_and(|whole| whole.kind == Kind::Cardinal)
            && may_join
            && items.get(at).is_some_and(|item| item.roles.joiner);
        at += usize::from(joined);
        let Some((numeral, length)) = numeral_at(items, at, options) else {
            break;
        };
        if best.is_some_and(|whole| !may_follow(whole.kind, numeral, &items[at], options)) {
            break;
        }
        if at > 0 && items[at - usize::from(joined)].gap == Gap::Pause {
            if !after_scale || room < 1000 || numeral.scale {
                break;
            }
            unsure = true;
        }
        if numeral.scale {
            if joined && !after_scale {
                break;
            }
            let smaller = terms
                .iter()
                .rev()
                .take_while(|term| term.1 < numeral.value)
                .count();
            let kept = terms.len() - smaller;
            let count = group + terms[kept..].iter().map(|term| term.0).sum::<u128>();
            let term = count.max(1).saturating_mul(numeral.value);
            // In `two hundred three hundred`, the three belongs to the next number.
            let fits = count < numeral.value || closed.is_none() && items[0].written.is_some();
            if !fits || term >= terms[..kept].last().map_or(Value::LIMIT, |term| term.1) {
                return closed.or(best);
            }
            terms.truncate(kept);
            terms.push((term, numeral.value));
            (group, room, unsure) = (0, numeral.value, false);
        } else if numeral.value == 0 {
            return best.filter(|_| !unsure).or(closed).or(Some(Whole {
                value: 0,
                kind: numeral.kind,
                length,
            }));
        } else if numeral.value < room {
            // Chinese 一百五 is 150; 105 has a joiner.
            let ends = items.get(at + 1).and_then(Item::scale).is_none();
            let short = options.unspaced && after_scale && !joined && ends && numeral.value < 10;
            group += numeral.value * if short { room / 10 } else { 1 };
            room = if items[at].written.is_some() || short {
                1
            } else {
                room_after(numeral, options)
            };
        } else {
            break;
        }
        let value = group + terms.iter().map(|term| term.0).sum::<u128>();
        best = Some(Whole {
            value,
            kind: numeral.kind,
            length: at + length,
        });
        if numeral.scale {
            closed = best;
        }
    }
    let counts = |next: &Item| {
        next.gap != Gap::Pause
            && (next.roles.point || next.roles.unit.or(next.roles.minor).is_some())
    };
    let whole = if unsure { closed } else { best };
    whole.filter(|whole| {
        whole.length > 1 || !items[0].roles.bound || items.get(1).is_some_and(counts)
    })
}

/// Whether `numeral`, which begins at `item`, is of a kind to continue a number of kind `so_far`.
fn may_follow(so_far: Kind, numeral: Numeral, item: &Item, options: &Options) -> bool {
    match (so_far, numeral.kind) {
        (Kind::Cardinal, Kind::Ordinal) if item.gap != Gap::Glued => match numeral.scale {
            // `две тысячных` and `cinque centesimi` count thousandths and cents.
            true => item.roles.fraction.is_none() && item.roles.minor.is_none(),
            false => !options.ordinals_apart,
        },
        (Kind::Cardinal, _) => true,
        (_, kind) => options.ordinal_chain && kind == Kind::Ordinal,
    }
}

/// The number word at `at`, and how many items it takes.
fn numeral_at(items: &[Item], at: usize, options: &Options) -> Option<(Numeral, usize)> {
    let item = items.get(at)?;
    if let Some(written) = item.written {
        // Digits are a number of their own, unless scale words tie them to the one before.
        let tied = at == 0
            || items[at - 1].scale().is_some()
                && (options.unspaced || items.get(at + 1).and_then(Item::scale).is_some());
        let value = written.plain().filter(|_| tied)?;
        return Some((
            Numeral {
                value,
                scale: false,
                kind: Kind::Cardinal,
            },
            1,
        ));
    }
    let numeral = item.roles.numeral?;
    if options.units_first
        && (1..10).contains(&numeral.value)
        && let [joiner, tens, ..] = &items[at + 1..]
        && let Some(tens) = tens.roles.numeral
        && joiner.roles.joiner
        // Written apart, `fünf und zwanzig` is two numbers.
        && joiner.gap == Gap::Glued
        && (20..100).contains(&tens.value)
        && tens.value % 10 == 0
    {
        return Some((
            Numeral {
                value: tens.value + numeral.value,
                ..tens
            },
            3,
        ));
    }
    Some((numeral, 1))
}

/// What may be added after a number word must be less than this.
fn room_after(Numeral { value, kind, .. }: Numeral, options: &Options) -> u128 {
    match value {
        60 | 80 if options.vigesimal => 20,
        10 if kind == Kind::Cardinal && !options.open_ten => 1,
        10 if kind == Kind::Ordinal && !options.open_tenth => 1,
        20..100 if options.units_first => 1,
        _ => {
            (1..)
                .map(|power| 10u128.pow(power))
                .find(|&place| !value.is_multiple_of(place))
                .unwrap_or(10)
                / 10
        }
    }
}

/// If `word` is one number written in several morphemes, perhaps with an ending or a unit, appends
/// them as items like `template` and returns true.
pub(super) fn split_compound(
    word: &str,
    lexicon: &'static Lexicon,
    template: &Item,
    items: &mut Vec<Item>,
) -> bool {
    /// `dead` has a bit for each position from which no split exists, which keeps the search linear.
    fn split(
        word: &str,
        at: usize,
        lexicon: &'static Lexicon,
        template: &Item,
        items: &mut Vec<Item>,
        dead: &mut u128,
    ) -> bool {
        if at == word.len() {
            return true;
        }
        if *dead >> at & 1 == 0 {
            for (morpheme, roles) in lexicon
                .morphemes(&word[at..])
                .filter(|(_, roles)| at > 0 || roles.numeral.is_some())
            {
                let (end, gap) = (
                    at + morpheme.len(),
                    if at == 0 { template.gap } else { Gap::Glued },
                );
                items.push(Item {
                    roles,
                    part: Some(Span::of(at..end)),
                    gap,
                    ..template.clone()
                });
                if split(word, end, lexicon, template, items, dead) {
                    return true;
                }
                items.pop();
            }
        }
        *dead |= 1 << at;
        false
    }
    let start = items.len();
    if word.len() < 128
        && split(word, 0, lexicon, template, items, &mut 0)
        && items.len() > start + 1
    {
        let parts = &items[start..];
        let length = whole(parts, &lexicon.options).map_or(0, |whole| whole.length);
        let is_tail =
            |(at, part): (usize, &Item)| part.roles.ending || at == 0 && part.roles.unit.is_some();
        if (length == 1 || lexicon.options.compounds)
            && parts[length..].iter().enumerate().all(is_tail)
        {
            return true;
        }
    }
    items.truncate(start);
    false
}
