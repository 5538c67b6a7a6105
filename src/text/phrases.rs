//! Finds the phrases that begin at each token of a text, in time that their length does not change.
//!
//! It is the automaton of Aho and Corasick (1975) over reversed phrases. Read from the end of a
//! text, it knows at each token the longest phrase that starts there.

use std::collections::HashMap;

use crate::hash::RandomState;
use crate::memory::{Grow, copy};
use crate::{Error, ErrorKind, Result};

/// The most bytes in a keyword, or in a rule's phrase or replacement.
pub const MAX_PHRASE_BYTES: usize = 256;
/// The most bytes in all the rules of a config, or all the keywords of an analysis or an utterance.
const MAX_TOTAL_PHRASE_BYTES: usize = 16 << 20;

/// Refuses `texts` past those limits. `what` is the name of one.
pub(crate) fn check_phrases(what: &str, texts: &mut dyn Iterator<Item = &str>) -> Result<()> {
    let mut total = 0;
    for text in texts {
        total += text.len();
        let cause = if text.len() > MAX_PHRASE_BYTES {
            let start = &text[..text.floor_char_boundary(32)];
            format!("{what} that begins {start:?} is past the limit of {MAX_PHRASE_BYTES} bytes")
        } else if total > MAX_TOTAL_PHRASE_BYTES {
            format!("{what}s are past the limit of {MAX_TOTAL_PHRASE_BYTES} bytes in all")
        } else {
            continue;
        };
        return Err(Error::new(ErrorKind::LimitExceeded, cause));
    }
    Ok(())
}

/// The last tokens of some phrase. Node 0 has none, and as a link stands for no node.
#[derive(Clone, Copy, Default)]
struct Node {
    /// Its first token, and the node of the others.
    token: u32,
    rest: u32,
    length: u32,
    /// Another node of this length.
    peer: u32,
    /// The longest other node that this one begins with.
    fallback: u32,
    /// The longest whole phrase that it begins with.
    phrase: u32,
    /// The caller's number, if it is a whole phrase.
    value: Option<u32>,
}

/// Insert all phrases, link them, then step through a text from its last token to its first.
pub(crate) struct Phrases {
    tokens: HashMap<Vec<u8>, u32, RandomState>,
    /// From a node and the token before it to the longer node.
    edges: HashMap<(u32, u32), u32, RandomState>,
    nodes: Vec<Node>,
    /// One node of each length from 1.
    by_length: Vec<u32>,
}

impl Phrases {
    pub(crate) fn new() -> Self {
        Self {
            tokens: HashMap::default(),
            edges: HashMap::default(),
            nodes: vec![Node::default()],
            by_length: Vec::new(),
        }
    }

    /// Gives the place for the value of `phrase`, unless it has no token.
    pub(crate) fn insert(&mut self, phrase: &[Vec<u8>]) -> Result<Option<&mut Option<u32>>> {
        self.tokens.try_reserve(phrase.len())?;
        self.edges.try_reserve(phrase.len())?;
        self.by_length.grow_to(phrase.len(), 0)?;
        let mut node = 0;
        for (at, text) in phrase.iter().rev().enumerate() {
            let token = match self.token(text) {
                Some(token) => token,
                None => {
                    let token = self.tokens.len() as u32;
                    self.tokens.insert(copy(text)?, token);
                    token
                }
            };
            let (rest, fresh) = (node, self.nodes.len() as u32);
            node = *self.edges.entry((rest, token)).or_insert(fresh);
            if node == fresh {
                self.nodes.try_push(Node {
                    token,
                    rest,
                    length: at as u32 + 1,
                    peer: std::mem::replace(&mut self.by_length[at], node),
                    ..Node::default()
                })?;
            }
        }
        Ok((node != 0).then(|| &mut self.nodes[node as usize].value))
    }

    /// Shorter nodes come first, since each link leads to one.
    pub(crate) fn link(&mut self) {
        for length in 0..self.by_length.len() {
            let mut at = self.by_length[length];
            while at != 0 {
                let mut node = self.nodes[at as usize];
                if node.rest != 0 {
                    node.fallback = self.step(self.nodes[node.rest as usize].fallback, node.token);
                }
                node.phrase = match node.value {
                    Some(_) => at,
                    None => self.nodes[node.fallback as usize].phrase,
                };
                self.nodes[at as usize] = node;
                at = node.peer;
            }
        }
    }

    /// The tokens of the longest phrase.
    pub(crate) fn longest(&self) -> usize {
        self.by_length.len()
    }

    /// The number of a token that some phrase has. At any other, the state is 0.
    #[inline]
    pub(crate) fn token(&self, text: &[u8]) -> Option<u32> {
        self.tokens.get(text).copied()
    }

    /// The state at `token`, from that at the token after it. Past the end of a text it is 0.
    pub(crate) fn step(&self, mut state: u32, token: u32) -> u32 {
        loop {
            match self.edges.get(&(state, token)) {
                Some(&longer) => return longer,
                None if state == 0 => return 0,
                None => state = self.nodes[state as usize].fallback,
            }
        }
    }

    /// The length and the value of each phrase that begins at a token in `state`, longest first.
    #[inline]
    pub(crate) fn found(&self, mut state: u32) -> impl Iterator<Item = (usize, u32)> {
        std::iter::from_fn(move || {
            let phrase = &self.nodes[self.nodes[state as usize].phrase as usize];
            state = phrase.fallback;
            Some((phrase.length as usize, phrase.value?))
        })
    }
}
