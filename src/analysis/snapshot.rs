//! All that an evaluation held at one moment, from which a report or a saved state is made.

use std::sync::Arc;

use super::plan::Plan;
use super::provenance::{Provenance, load_context, save_config};
use super::state::{StateKind, StateReader, StateWriter};
use super::tally::Tally;
use crate::{ErrorKind, Result, json};

pub(super) struct Snapshot {
    pub plan: Arc<Plan>,
    pub tally: Arc<Tally>,
}

impl Snapshot {
    pub(super) fn save(&self) -> Result<Vec<u8>> {
        let Self { plan, tally } = self;
        plan.check_savable()?;
        let mut state = StateWriter::new(StateKind::Evaluation);
        save_config(&plan.default.context, &mut state)?;
        plan.default.provenance.save(&mut state);
        state.text(&json::text(&plan.analysis)?);
        tally.save(&mut state, plan)?;
        state.finish()
    }

    pub(super) fn load(state: &[u8], threads: usize) -> Result<Self> {
        let mut state = StateReader::new(state, StateKind::Evaluation)?;
        let context = Arc::new(load_context(&mut state, threads)?);
        let provenance = Provenance::load(&mut state)?;
        // Not `Analysis::from_json`, whose limits an analysis made in Rust need not keep.
        let analysis = serde_json::from_str(state.text()?).map_err(|error| {
            json::failure(&error, ErrorKind::InvalidState, "the state's analysis")
        })?;
        let plan = Plan::new(context, analysis)?.saved_under(provenance);
        let tally = Arc::new(Tally::load(&mut state, &plan)?);
        state.finish()?;
        let plan = Arc::new(plan);
        Ok(Self { plan, tally })
    }
}
