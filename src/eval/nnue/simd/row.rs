//! What every layer reads and writes.

/// The width of every layer.
pub const CHANNELS: usize = 32;

/// A number for each channel, in one cache line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Row(pub [i16; CHANNELS]);

impl Row {
    /// No channel is on.
    pub const ZERO: Row = Row([0; CHANNELS]);
}
