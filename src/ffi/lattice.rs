//! The lattice handle, and its oracle.

use std::mem::MaybeUninit;

use super::context::{ContextHandle, open};
use super::error::{ErrorHandle, Status, create, guard};
use super::job::{JobHandle, watch};
use super::view::{array, invalid, required, side_array};
use crate::{Counts, Lattice, LatticeArc, Side};

/// An acyclic graph of word ids, such as a decoder makes. Immutable, and independent of any context
/// and of the arrays that it came from. Release it with `werscore_lattice_free`.
pub struct LatticeHandle(Lattice);

/// Makes the lattice of the paths along `arcs` from the state `start` to any of `finals`. Arcs and
/// states may come in any order, and a state need not be on a path. An arc whose word is `epsilon`,
/// which is 0 in Kaldi and OpenFst, has no word. There may be 10,000,000 arcs.
///
/// Having no path gives `WERSCORE_STATUS_INVALID_ARGUMENT`. So does a cycle anywhere, and the
/// error's item is then the index of an arc on it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn werscore_lattice_new(
    arcs: *const LatticeArc,
    arc_count: usize,
    start: i32,
    finals: *const i32,
    final_count: usize,
    epsilon: i32,
    out: Option<&mut MaybeUninit<Option<Box<LatticeHandle>>>>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    // SAFETY: the header's rule on arrays.
    create(out, error, || unsafe {
        let arcs = array(arcs, arc_count, "arcs")?;
        let finals = array(finals, final_count, "finals")?;
        Lattice::new(arcs, start, finals, epsilon).map(LatticeHandle)
    })
}

/// The number of arcs that it was made from.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_lattice_arc_count(lattice: Option<&LatticeHandle>) -> usize {
    lattice.map_or(0, |lattice| lattice.0.arc_count())
}

/// The counts of the lattice's oracle: its path with the fewest errors against `reference`, then the
/// most hits, then the fewest deletions. The convention `kaldi` splits the errors of that path in its
/// own way, and `sclite` is refused. Ignored ids are dropped from the reference, and are epsilons in
/// the lattice. The epsilon is an error in the reference, unless it is ignored.
///
/// The reference may have 1,000,000 words, and words times arcs may come to 100,000,000,000.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn werscore_score_lattice(
    context: Option<&ContextHandle>,
    reference: *const i32,
    reference_length: usize,
    lattice: Option<&LatticeHandle>,
    job: Option<&JobHandle>,
    out: Option<&mut MaybeUninit<Counts>>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    guard(error, || {
        let (lattice, out) = (&required(lattice, "lattice")?.0, required(out, "out")?);
        // SAFETY: the header's rule on arrays.
        let reference = unsafe { side_array(reference, reference_length, Side::Reference) }?;
        out.write(open(context)?.score_lattice(reference, lattice, watch(job))?);
        Ok(())
    })
}

/// As `werscore_score_lattice`, with the path, which takes up to four times as long. `path` has room
/// for `werscore_lattice_arc_count` items. It gets the indices of the path's arcs from the start to
/// a final state, epsilons too, and `path_length` their number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn werscore_oracle_path(
    context: Option<&ContextHandle>,
    reference: *const i32,
    reference_length: usize,
    lattice: Option<&LatticeHandle>,
    job: Option<&JobHandle>,
    path: *mut u32,
    path_length: Option<&mut MaybeUninit<usize>>,
    out: Option<&mut MaybeUninit<Counts>>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    guard(error, || {
        let (lattice, out) = (&required(lattice, "lattice")?.0, required(out, "out")?);
        let path_length = required(path_length, "path_length")?;
        if lattice.arc_count() > 0 && (path.is_null() || !path.is_aligned()) {
            return Err(invalid(format_args!("path is NULL or is not aligned")));
        }
        // SAFETY: the header's rule on arrays.
        let reference = unsafe { side_array(reference, reference_length, Side::Reference) }?;
        let best = open(context)?.oracle_path(reference, lattice, watch(job))?;
        for (at, &arc) in best.arcs.iter().enumerate() {
            // SAFETY: no arc is on a path twice, and the caller has room for every arc.
            unsafe { path.add(at).write(arc) };
        }
        path_length.write(best.arcs.len());
        out.write(best.counts);
        Ok(())
    })
}

/// Releases a lattice.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_lattice_free(lattice: Option<Box<LatticeHandle>>) {
    drop(lattice);
}
