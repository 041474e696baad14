//! The workspace that an export for firmware would declare.

use std::sync::Arc;

use gridtime::ExportedWorkspace;

use crate::model::editing::Editor;
use crate::model::job::{Job, Workers};

/// Sizing cannot be cancelled, so an edit neither waits for it nor starts a second one beside it.
#[derive(Default)]
pub(crate) struct WorkspaceSizing {
    /// `None` until it is known; then the workspace, or why there can be no export.
    pub(crate) result: Option<Result<ExportedWorkspace, String>>,
    job: Option<Job<ExportedWorkspace>>,
    is_job_outdated: bool,
}

impl WorkspaceSizing {
    pub(crate) fn forget(&mut self) {
        (self.result, self.is_job_outdated) = (None, true);
    }

    pub(crate) fn update(&mut self, editor: &Editor, workers: &Workers) {
        if let Some(result) = self.job.as_ref().and_then(Job::poll) {
            let result = result.map_err(|cause| cause.to_string());
            (self.result, self.job) = ((!self.is_job_outdated).then_some(result), None);
        }
        if self.result.is_none() && self.job.is_none() {
            let document = Arc::clone(editor.document());
            let size = move |_: &_| Ok(ExportedWorkspace::of(&document)?);
            (self.job, self.is_job_outdated) = (Some(Job::spawn(workers, size)), false);
        }
    }
}
