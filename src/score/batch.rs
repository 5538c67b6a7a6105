//! Many pairs: cut into pieces of like weight, which threads take heaviest first.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::scratch::Scratch;
use crate::job::Watch;
use crate::memory::Grow;
use crate::{Context, Counts, Error, ErrorKind, Job, Pair, Result};

/// The weight of a piece: long enough to outweigh waking a thread, short enough to end together.
const PIECE: usize = 1 << 17;

pub(super) struct Piece<'a> {
    pub items: Range<usize>,
    pub weight: usize,
    pub each: Option<&'a mut [Counts]>,
}

impl Piece<'_> {
    /// Heavy pieces go first. Ordinary ones keep their order, so that memory is read front to back.
    fn urgency(&self) -> (usize, Reverse<usize>) {
        (self.weight.max(PIECE), Reverse(self.items.start))
    }
}

impl Ord for Piece<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.urgency().cmp(&other.urgency())
    }
}

impl PartialOrd for Piece<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Piece<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.urgency() == other.urgency()
    }
}

impl Eq for Piece<'_> {}

/// The end and the weight of the piece that starts with an item.
type PieceFrom<'a> = &'a dyn Fn(usize) -> (usize, usize);

/// What the threads share.
struct Queue<'a> {
    pieces: BinaryHeap<Piece<'a>>,
    /// That of the earliest item, so that threads do not change which is reported.
    error: Option<Error>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Context {
    /// Runs `score` on every item, with one total to a thread, and merges the totals.
    pub(crate) fn run_batch<'a, T: Default + Send>(
        &self,
        length: usize,
        pair: impl Fn(usize) -> Result<Pair<'a>>,
        each: Option<&mut [Counts]>,
        job: Option<&Job>,
        score: impl Fn(usize, &mut T, &mut Scratch, &mut Watch) -> Result<Counts> + Sync,
        merge: impl Fn(&mut T, T) -> Result<()>,
    ) -> Result<T> {
        self.run_pieces(
            length,
            &|start| next_piece(start..length, &pair),
            each,
            job,
            &|piece, total, watch| piece.run(total, &score, watch),
            &merge,
        )
    }

    /// What is done once a piece, so that one copy serves every kind of input.
    #[inline(never)]
    pub(super) fn run_pieces<T: Default + Send>(
        &self,
        length: usize,
        piece_from: PieceFrom,
        each: Option<&mut [Counts]>,
        job: Option<&Job>,
        run: &(dyn Fn(Piece, &mut T, &mut Watch) -> Result<()> + Sync),
        merge: &dyn Fn(&mut T, T) -> Result<()>,
    ) -> Result<T> {
        if each.as_ref().is_some_and(|each| each.len() != length) {
            return Err(Error::new(
                ErrorKind::InvalidArgument,
                "`each` must have one place for each pair",
            ));
        }
        let first = piece_from(0);
        if first.0 == length {
            let piece = Piece {
                items: 0..length,
                weight: first.1,
                each,
            };
            let mut total = T::default();
            Watch::whole(job, |watch| run(piece, &mut total, watch))?;
            return Ok(total);
        }
        let pieces = cut(length, first, piece_from, each)?;
        if let Some(job) = job {
            job.begin(pieces.iter().map(|piece| piece.weight as u64).sum());
        }
        let most = pieces.len();
        let (queue, totals) = (
            Mutex::new(Queue {
                pieces,
                error: None,
            }),
            Mutex::new(Vec::new()),
        );
        self.pool.share(most, &|| {
            let mut total = T::default();
            while let Some(piece) = { lock(&queue).next() } {
                let watch = Watch::new(job, piece.weight as u64);
                if let Err(error) = watch.run(|watch| run(piece, &mut total, watch)) {
                    lock(&queue).fail(error);
                }
            }
            lock(&totals).push(total);
        });
        if let Some(error) = lock(&queue).error.take() {
            return Err(error);
        }
        let mut totals = std::mem::take(&mut *lock(&totals));
        let mut total = totals.pop().unwrap_or_default();
        totals
            .into_iter()
            .try_for_each(|other| merge(&mut total, other))?;
        Ok(total)
    }
}

impl Piece<'_> {
    #[inline(never)]
    fn run<T>(
        mut self,
        total: &mut T,
        score: &impl Fn(usize, &mut T, &mut Scratch, &mut Watch) -> Result<Counts>,
        watch: &mut Watch,
    ) -> Result<()> {
        Scratch::with(self.weight, |scratch| {
            for (at, item) in self.items.enumerate() {
                let counts =
                    score(item, total, scratch, watch).map_err(|error| blame(error, item))?;
                if let Some(each) = &mut self.each {
                    each[at] = counts;
                }
            }
            Ok(())
        })
    }
}

/// Names the item at fault, unless the fault is that the job was cancelled.
#[cold]
pub(super) fn blame(error: Error, item: usize) -> Error {
    match error.kind() {
        ErrorKind::Cancelled => error,
        _ => error.in_item(item),
    }
}

impl<'a> Queue<'a> {
    /// The next piece that could change the outcome.
    fn next(&mut self) -> Option<Piece<'a>> {
        let stop = self
            .error
            .as_ref()
            .map_or(usize::MAX, |error| error.item().unwrap_or(0));
        std::iter::from_fn(|| self.pieces.pop()).find(|piece| piece.items.start < stop)
    }

    fn fail(&mut self, error: Error) {
        if self
            .error
            .as_ref()
            .is_none_or(|known| error.item() < known.item())
        {
            self.error = Some(error);
        }
    }
}

/// The end and the weight of the first piece of `items`. A heavy pair is a piece by itself.
pub(super) fn next_piece<'a>(
    items: Range<usize>,
    pair: impl Fn(usize) -> Result<Pair<'a>>,
) -> (usize, usize) {
    let mut total = 0;
    for item in items.clone() {
        // An item that cannot be had fails in its turn, after any fault before it.
        let next = pair(item).map_or(1, |pair| pair.weight());
        if total > 0 && total + next > PIECE {
            return (item, total);
        }
        total += next;
    }
    (items.end, total)
}

/// All the pieces, with the one to score first on top.
fn cut<'a>(
    length: usize,
    first: (usize, usize),
    piece_from: PieceFrom,
    mut each: Option<&'a mut [Counts]>,
) -> Result<BinaryHeap<Piece<'a>>> {
    let (mut pieces, mut start, mut next) = (Vec::new(), 0, first);
    while start < length {
        let each = each
            .as_mut()
            .and_then(|each| each.split_off_mut(..next.0 - start));
        pieces.try_push(Piece {
            items: start..next.0,
            weight: next.1,
            each,
        })?;
        start = next.0;
        next = piece_from(start);
    }
    Ok(pieces.into())
}
