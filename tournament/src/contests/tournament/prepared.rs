//! A run whose bots have started and whose folder is locked.

use std::sync::Arc;

use super::super::replays::Replays;
use super::kept_actions::KeptActions;
use crate::contests::setup::Setup;
use crate::entrants::{Field, Resolver};
use crate::model::{GameSet, Host, Result, Run};
use crate::runner::Runner;
use crate::store::{Folder, PerGameFile};

pub struct PreparedRun<'a> {
    pub run: Run,
    pub field: Arc<Field>,
    pub(super) actions: KeptActions,
    pub(super) runner: Runner,
    pub(super) folder: Option<Folder>,
    pub(super) rows: Option<PerGameFile>,
    /// The counted games whose logs may not have reached the disk.
    pub(super) unsynced: GameSet,
    pub(super) host: &'a Host,
    /// The programs end when it is dropped.
    pub(super) _resolver: Resolver<'a>,
}

impl<'a> PreparedRun<'a> {
    /// It has no folder yet.
    pub fn new(
        setup: &'a Setup,
        run: Run,
        field: Arc<Field>,
        resolver: Resolver<'a>,
    ) -> Result<Self> {
        Ok(Self {
            runner: setup.runner(field.programs(), run.settings)?,
            run,
            field,
            actions: KeptActions::default(),
            folder: None,
            rows: None,
            unsynced: GameSet::default(),
            host: &setup.host,
            _resolver: resolver,
        })
    }

    pub fn replays(&self) -> Replays<'_> {
        Replays { runner: &self.runner, field: &self.field, settings: self.run.settings }
    }
}
