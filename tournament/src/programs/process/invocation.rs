//! The command that starts a job, in the sandbox or outside it.

use super::job::Job;
use super::sandbox;
use crate::model::{EntryResult, Host};

pub struct Invocation {
    pub job: Job,
    /// The cap on memory, if the job starts a sandbox.
    pub cap_mib: Option<u64>,
    #[cfg_attr(not(unix), allow(dead_code))]
    pub has_supervisor: bool,
}

impl Invocation {
    /// With a cap on memory, the job runs in the sandbox.
    pub fn of(job: Job, cap_mib: Option<u64>, host: &Host) -> EntryResult<Self> {
        let job = match cap_mib {
            Some(cap) => sandbox::wrap(&job, cap)?,
            None => job,
        };
        Ok(Self { job, cap_mib, has_supervisor: host.has_supervisor })
    }
}
