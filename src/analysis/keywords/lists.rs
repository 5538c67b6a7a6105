//! The lists and weights of an analysis or of one utterance, made ready to match.

use std::collections::BTreeMap;

use super::WEIGHT_ONE;
use super::emptied::Emptied;
use crate::analysis::classes::Classifier;
use crate::memory::Grow;
use crate::score::{Scratch, Tokens};
use crate::text::{Phrases, check_phrases};
use crate::{Analysis, Class, Context, Error, ErrorKind, Metadata, Result};

/// Phrases that are matched together, the longest from the left: a list, or those of one weight.
#[derive(Default)]
pub(super) struct Group {
    pub(super) name: Option<String>,
    pub(super) weight: Option<u64>,
}

/// Phrases, and the groups that each is in.
pub(super) struct Index {
    /// A phrase's value is its first entry in `members`.
    phrases: Phrases,
    /// A group, and the phrase's next entry.
    members: Vec<(u32, Option<u32>)>,
    pub(super) emptied: Emptied,
}

impl Index {
    fn new() -> Self {
        Self {
            phrases: Phrases::new(),
            members: Vec::new(),
            emptied: Emptied::default(),
        }
    }

    fn insert(
        &mut self,
        phrase: &str,
        group: u32,
        context: &Context,
        scratch: &mut Scratch,
    ) -> Result<()> {
        // Such a context scores no text. Each row's own has the phrase in its language.
        if context.config().awaits_language() {
            return Ok(());
        }
        let tokens = &context.tokens(phrase, scratch)?;
        if tokens.is_empty() {
            self.emptied.note(phrase);
        }
        self.insert_tokens(tokens, group)?;
        for reading in context.other_readings(phrase)? {
            self.insert_tokens(&context.tokens(&reading, scratch)?, group)?;
        }
        Ok(())
    }

    fn insert_tokens(&mut self, tokens: &[Vec<u8>], group: u32) -> Result<()> {
        let members = &mut self.members;
        if let Some(first) = self.phrases.insert(tokens)?
            && first.is_none_or(|first| members[first as usize].0 != group)
        {
            members.try_push((group, first.replace(members.len() as u32)))?;
        }
        Ok(())
    }

    /// Puts the automaton's state at each token into `states`.
    pub(super) fn read(&self, tokens: Tokens, states: &mut Vec<u32>) -> Result<()> {
        states.grow_to(tokens.len(), 0)?;
        let mut state = 0;
        for at in (0..tokens.len()).rev() {
            let token = self.phrases.token(tokens.get(at));
            state = token.map_or(0, |token| self.phrases.step(state, token));
            states[at] = state;
        }
        Ok(())
    }

    /// Appends the group and the length of each phrase that begins at a token in `state`.
    #[inline]
    pub(super) fn gather(&self, state: u32, found: &mut Vec<(u32, usize)>) -> Result<()> {
        for (length, first) in self.phrases.found(state) {
            let mut next = Some(first);
            while let Some(entry) = next {
                let group;
                (group, next) = self.members[entry as usize];
                found.try_push((group, length))?;
            }
        }
        Ok(())
    }
}

/// An evaluation's lists and weights, normalised as its texts are.
pub(in crate::analysis) struct Lists {
    pub(super) groups: Vec<Group>,
    pub(super) by_name: BTreeMap<String, u32>,
    pub(super) index: Index,
    /// The group of each ready-made list.
    pub(super) classes: BTreeMap<Class, u32>,
    pub(super) classifier: Option<Classifier>,
    pub(super) weighs: bool,
}

/// The lists that one utterance brings.
pub(in crate::analysis) struct OwnLists<'a> {
    /// Those that the evaluation lacks. They are numbered after its groups.
    pub(super) names: Vec<&'a str>,
    pub(super) index: Index,
}

impl Lists {
    pub(in crate::analysis) fn new(analysis: &Analysis, context: &Context) -> Result<Self> {
        let listed = analysis.keywords.values().flatten();
        let weighted = analysis
            .weights
            .keys()
            .filter(|word| !word.starts_with('@'));
        let phrases = &mut listed.chain(weighted).map(String::as_str);
        check_phrases("analysis: the keyword", phrases)?;
        let mut this = Self {
            groups: Vec::new(),
            by_name: BTreeMap::new(),
            index: Index::new(),
            classes: BTreeMap::new(),
            classifier: None,
            weighs: !analysis.weights.is_empty(),
        };
        for &class in &analysis.classes {
            let group = this.list(&class.to_string())?;
            this.classes.insert(class, group);
        }
        if !analysis.classes.is_empty() {
            this.classifier = Some(Classifier::new(context.config())?);
        }
        Scratch::with(0, |scratch| {
            for (name, phrases) in &analysis.keywords {
                let group = this.list(name)?;
                for phrase in phrases {
                    this.index.insert(phrase, group, context, scratch)?;
                }
            }
            this.add_weights(analysis, context, scratch)
        })?;
        this.index.phrases.link();
        Ok(this)
    }

    /// The group of the list `name`, which is made if it is new.
    fn list(&mut self, name: &str) -> Result<u32> {
        let fresh = self.groups.len() as u32;
        let group = *self.by_name.entry(name.to_owned()).or_insert(fresh);
        if group == fresh {
            let name = Some(name.to_owned());
            self.groups.try_push(Group { name, weight: None })?;
        }
        Ok(group)
    }

    fn add_weights(
        &mut self,
        analysis: &Analysis,
        context: &Context,
        scratch: &mut Scratch,
    ) -> Result<()> {
        let mut by_weight = BTreeMap::new();
        for (word, weight) in &analysis.weights {
            let weight = Some((weight * WEIGHT_ONE).round() as u64);
            if let Some(name) = word.strip_prefix('@') {
                let group = self.by_name.get(name).ok_or_else(|| {
                    let cause = format!(
                        "analysis: there is a weight for {name:?}, but no such list or class"
                    );
                    Error::new(ErrorKind::InvalidConfig, cause)
                })?;
                self.groups[*group as usize].weight = weight;
                continue;
            }
            let fresh = self.groups.len() as u32;
            let group = *by_weight.entry(weight).or_insert(fresh);
            if group == fresh {
                self.groups.try_push(Group { name: None, weight })?;
            }
            self.index.insert(word, group, context, scratch)?;
        }
        Ok(())
    }

    /// The lists of `metadata`, if it has any.
    pub(in crate::analysis) fn own<'a>(
        &self,
        metadata: &'a Metadata,
        context: &Context,
        scratch: &mut Scratch,
    ) -> Result<Option<OwnLists<'a>>> {
        if metadata.keywords.is_empty() {
            return Ok(None);
        }
        let phrases = metadata.keywords.values().flatten();
        check_phrases("metadata: the keyword", &mut phrases.map(|text| &**text))?;
        let (mut names, mut index) = (Vec::new(), Index::new());
        for (name, phrases) in &metadata.keywords {
            let group = match self.by_name.get(&**name) {
                Some(&group) => group,
                None => {
                    names.try_push(&**name)?;
                    (self.groups.len() + names.len() - 1) as u32
                }
            };
            for phrase in phrases {
                index.insert(phrase, group, context, scratch)?;
            }
        }
        index.phrases.link();
        Ok(Some(OwnLists { names, index }))
    }

    /// The name of a group's list. A group of weighted words has none.
    pub(super) fn name<'a>(&'a self, group: u32, own: Option<&OwnLists<'a>>) -> Option<&'a str> {
        match self.groups.get(group as usize) {
            Some(group) => group.name.as_deref(),
            None => Some(own?.names[group as usize - self.groups.len()]),
        }
    }

    pub(in crate::analysis) fn is_empty(&self) -> bool {
        self.groups.is_empty()
    }
}
