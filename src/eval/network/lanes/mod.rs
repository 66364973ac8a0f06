//! The few operations on whole rows that the network is made of, for each kind of processor.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "aarch64")]
mod neon;
mod scalar;

use super::Row;

/// The rows that one [`Lanes::dots`] multiplies.
pub const BATCH: usize = 8;

/// A kind of processor. A value of it is proof that this machine is one.
pub trait Lanes: Copy {
    /// A row in registers.
    type Vector: Copy;

    /// Runs code that is compiled for this processor. It must be marked `#[inline(always)]`.
    fn run<T>(self, work: impl FnOnce() -> T) -> T;
    fn load(self, row: &Row) -> Self::Vector;
    fn store(self, vector: Self::Vector) -> Row;
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Brings each channel within 0 and `limit`.
    fn clip(self, vector: Self::Vector, limit: i16) -> Self::Vector;
    /// The dot product of `vector` with each of `row(0)` to `row(BATCH - 1)`.
    fn dots(self, vector: Self::Vector, row: impl Fn(usize) -> Self::Vector) -> [i32; BATCH];
}

/// The instructions that the network runs on. All give the same bits.
#[derive(Clone, Copy, Debug)]
pub enum Instructions {
    /// One channel at a time.
    Scalar(scalar::Scalar),
    /// Sixteen at a time.
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    /// Eight at a time.
    #[cfg(target_arch = "aarch64")]
    Neon(neon::Neon),
}

impl Instructions {
    /// Those that every machine has.
    pub const SCALAR: Instructions = Instructions::Scalar(scalar::Scalar);

    /// The fastest that this machine has.
    pub fn best() -> Instructions {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = avx2::Avx2::detect() {
            return Instructions::Avx2(avx2);
        }
        #[cfg(target_arch = "aarch64")]
        if let Some(neon) = neon::Neon::detect() {
            return Instructions::Neon(neon);
        }
        Instructions::SCALAR
    }

    /// As `/v1/info` gives it.
    pub fn name(self) -> &'static str {
        match self {
            Instructions::Scalar(_) => "none",
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(_) => "avx2",
            #[cfg(target_arch = "aarch64")]
            Instructions::Neon(_) => "neon",
        }
    }
}

/// Compiles `$work` once for each of the [`Instructions`], with `$lanes` as their [`Lanes`].
macro_rules! on_lanes {
    ($instructions:expr, $lanes:ident => $work:expr) => {
        match $instructions {
            Instructions::Scalar($lanes) => $lanes.run(
                #[inline(always)]
                || $work,
            ),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2($lanes) => $lanes.run(
                #[inline(always)]
                || $work,
            ),
            #[cfg(target_arch = "aarch64")]
            Instructions::Neon($lanes) => $lanes.run(
                #[inline(always)]
                || $work,
            ),
        }
    };
}
pub(super) use on_lanes;
