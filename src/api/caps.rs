//! The most that the operator lets a caller ask for.

use std::num::NonZeroU32;
use std::time::Duration;

use super::error::ApiError;
use crate::jobs::Resources;
use crate::play::Limits;

/// Not counting a file in `record_base64`.
pub const MAX_BODY_BYTES: usize = 1 << 20;

/// A request for more is refused, and a search that names no such limit stops at it.
#[derive(Clone, Copy)]
pub struct Caps {
    /// A search's wall time.
    pub time: Duration,
    /// A search's depth.
    pub depth: u32,
    /// A search's nodes.
    pub nodes: u64,
    /// The moves that a search reports.
    pub lines: u64,
    /// A file in `record_base64`, before it is encoded.
    pub file_bytes: usize,
    /// How long a body, or each MiB of a longer one, may take to arrive.
    pub body_time: Duration,
}

impl Caps {
    /// Only the times bind: no search gets near the others.
    pub const DEFAULT: Caps = Caps {
        time: Duration::from_secs(60),
        depth: Limits::MAX_DEPTH,
        nodes: 1_000_000_000_000,
        lines: 1000,
        file_bytes: 16 << 20,
        body_time: Duration::from_secs(10),
    };

    /// For a caller who has the machine to itself.
    pub const LOCAL: Caps =
        Caps { time: Duration::from_hours(24), file_bytes: 64 << 20, ..Caps::DEFAULT };

    /// No body is longer, even with the largest file in lines of Base64.
    pub fn longest_body(&self) -> usize {
        MAX_BODY_BYTES + self.file_bytes / 2 * 3
    }

    pub(crate) fn too_large(&self) -> ApiError {
        ApiError::BodyTooLarge { body_bytes: MAX_BODY_BYTES, file_bytes: self.file_bytes }
    }

    pub(super) fn resources(&self) -> Resources {
        Resources {
            max_depth: Some(self.depth),
            max_nodes: Some(self.nodes),
            ..Resources::default()
        }
    }

    /// The time of a search that sets no limit.
    pub(super) fn default_time(&self) -> Duration {
        Limits::DEFAULT_TIME.min(self.time)
    }
}

/// How often one caller may call.
#[derive(Clone, Copy)]
pub struct Rate {
    pub per_minute: NonZeroU32,
    pub burst: NonZeroU32,
}

pub fn millis(time: Duration) -> u64 {
    time.as_millis().try_into().unwrap_or(u64::MAX)
}
