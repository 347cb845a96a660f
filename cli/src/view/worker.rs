//! A thread that does one job at a time.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};

use crate::failure::{Failure, Outcome};

/// Nothing waits for the thread, so quitting is immediate.
pub struct Worker<Job, Done> {
    jobs: Sender<Job>,
    results: Receiver<Done>,
    busy: bool,
}

impl<Job: Send + 'static, Done: Send + 'static> Worker<Job, Done> {
    pub fn start(work: fn(Job) -> Done) -> Outcome<Self> {
        let (jobs, inbox) = mpsc::channel();
        let (outbox, results) = mpsc::channel();
        std::thread::Builder::new()
            .spawn(move || inbox.iter().try_for_each(|job| outbox.send(work(job))))
            .map_err(|cause| Failure::new(format_args!("cannot start a thread: {cause}")))?;
        Ok(Self {
            jobs,
            results,
            busy: false,
        })
    }

    pub fn is_busy(&self) -> bool {
        self.busy
    }

    pub fn give(&mut self, job: Job) {
        self.busy = self.jobs.send(job).is_ok();
    }

    /// The result of the job, if it has just ended. Fails if the thread has panicked.
    pub fn finished(&mut self) -> Outcome<Option<Done>> {
        match self.results.try_recv() {
            Ok(done) => {
                self.busy = false;
                Ok(Some(done))
            }
            Err(TryRecvError::Empty) => Ok(None),
            Err(TryRecvError::Disconnected) => Err(Failure::new("a thread of the viewer failed")),
        }
    }
}
