//! The rules under which counts were made. A saved state keeps them, so that a later version of
//! werscore reports its counts under their own signature, and mixes them with no others.

use std::collections::{BTreeMap, BTreeSet};

use super::state::{StateReader, StateWriter, ensure};
use crate::{Config, Context, Error, ErrorKind, Result, json};

/// A signature, and the version of each set of rules that it covers.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Provenance {
    pub signature: String,
    pub rules: BTreeMap<String, String>,
}

/// Far more sets of rules than there are.
const MAX_RULE_SETS: usize = 100;

impl Provenance {
    pub(super) fn of(context: &Context) -> Self {
        let rules = context.config().rule_versions().into_iter();
        Self {
            signature: context.signature().to_owned(),
            rules: rules.map(|(name, rule)| (name.to_owned(), rule)).collect(),
        }
    }

    pub(super) fn save(&self, state: &mut StateWriter) {
        state.text(&self.signature);
        state.length(self.rules.len());
        for (name, version) in &self.rules {
            state.text(name);
            state.text(version);
        }
    }

    pub(super) fn load(state: &mut StateReader) -> Result<Self> {
        let (signature, mut rules) = (state.string()?, BTreeMap::new());
        let sets = state.length()?;
        ensure(sets <= MAX_RULE_SETS)?;
        for _ in 0..sets {
            rules.insert(state.string()?, state.string()?);
        }
        Ok(Self { signature, rules })
    }

    /// How `other`, which has the same config, differs.
    pub(super) fn difference(&self, other: &Self) -> Option<String> {
        let (ours, theirs) = (&self.signature, &other.signature);
        (ours != theirs).then(|| match changed_rules(&self.rules, &other.rules) {
            Some(rules) => format!("rules changed between versions of werscore: {rules}"),
            None => format!("the signatures differ ({ours} and {theirs})"),
        })
    }

    /// Refuses to add what `context` counts, unless it still has these rules.
    #[inline]
    pub(super) fn check_current(&self, context: &Context) -> Result<()> {
        if self.signature == context.signature() {
            return Ok(());
        }
        let change = self.difference(&Self::of(context)).unwrap_or_default();
        let cause = format!("nothing can be added to this state, since {change}; start a new one");
        Err(Error::new(ErrorKind::InvalidArgument, cause))
    }
}

/// Each set of rules whose version differs, as in `steps from 1 to 2`.
pub(super) fn changed_rules(
    then: &BTreeMap<String, String>,
    now: &BTreeMap<String, String>,
) -> Option<String> {
    let names: BTreeSet<&String> = then.keys().chain(now.keys()).collect();
    let changes = names.into_iter().filter_map(|name| {
        let [then, now] = [then, now].map(|rules| rules.get(name).map_or("none", String::as_str));
        (then != now).then(|| format!("{name} from {then} to {now}"))
    });
    Some(changes.collect::<Vec<_>>().join(", ")).filter(|changes| !changes.is_empty())
}

/// All that decides how counts were made.
#[derive(Clone, Copy)]
pub(super) struct Method<'a> {
    pub config: &'a Config,
    pub provenance: &'a Provenance,
}

impl Method<'_> {
    /// Why its counts cannot be put together with those of `other`, if they cannot.
    pub(super) fn why_unlike(self, other: Method) -> Option<String> {
        let rules = self.provenance.difference(other.provenance)?;
        let (first, second) = (&self.provenance.signature, &other.provenance.signature);
        Some(match json::difference(self.config, other.config) {
            Some(key) => {
                format!("their signatures differ ({first} and {second}), in the config's {key}")
            }
            None => rules,
        })
    }
}

/// Writes a context's config.
pub(super) fn save_config(context: &Context, state: &mut StateWriter) -> Result<()> {
    state.text(&json::text(context.config())?);
    Ok(())
}

/// Makes the context that [`save_config`] wrote, with `threads` as in [`Context::with_threads`].
pub(super) fn load_context(state: &mut StateReader, threads: usize) -> Result<Context> {
    Context::with_threads(Config::from_json(state.text()?)?, threads)
}
