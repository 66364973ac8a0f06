//! The SIMD back ends, and the choice among them at run time.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod matrix;
#[cfg(target_arch = "aarch64")]
mod neon;
mod ops;
mod row;
mod scalar;
#[cfg(target_feature = "simd128")]
mod simd128;

pub use matrix::{Matrix, WEIGHT_BITS};
pub use ops::{BATCH, Simd};
pub use row::{CHANNELS, Row};

/// The SIMD back end that the network runs on. All give the same bits.
#[derive(Clone, Copy, Debug)]
pub enum Backend {
    /// One channel at a time.
    Scalar(scalar::Scalar),
    /// Sixteen at a time.
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    /// All 32 at once.
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
    /// Eight at a time.
    #[cfg(target_arch = "aarch64")]
    Neon(neon::Neon),
    /// Eight at a time, in WebAssembly.
    #[cfg(target_feature = "simd128")]
    Simd128(simd128::Simd128),
}

impl Backend {
    /// The one that every machine has.
    pub const SCALAR: Backend = Backend::Scalar(scalar::Scalar);

    /// All that this machine has, the fastest first.
    pub fn available() -> impl Iterator<Item = Backend> {
        let vector_backends: [Option<Backend>; _] = [
            #[cfg(target_arch = "x86_64")]
            avx512::Avx512::detect().map(Backend::Avx512),
            #[cfg(target_arch = "x86_64")]
            avx2::Avx2::detect().map(Backend::Avx2),
            #[cfg(target_arch = "aarch64")]
            neon::Neon::detect().map(Backend::Neon),
            #[cfg(target_feature = "simd128")]
            Some(Backend::Simd128(simd128::Simd128::WHOLE)),
        ];
        vector_backends.into_iter().flatten().chain([Backend::SCALAR])
    }

    /// The fastest that this machine has.
    pub fn best() -> Backend {
        Backend::available().next().unwrap_or(Backend::SCALAR)
    }

    /// As `/v1/info` gives it.
    pub fn name(self) -> &'static str {
        match self {
            Backend::Scalar(_) => "none",
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512(_) => "avx512",
            #[cfg(target_arch = "aarch64")]
            Backend::Neon(_) => "neon",
            #[cfg(target_feature = "simd128")]
            Backend::Simd128(_) => "simd128",
        }
    }
}

/// Compiles `$work` once for each [`Backend`], with `$simd` as its [`Simd`].
macro_rules! dispatch {
    ($backend:expr, $simd:ident => $work:expr) => {
        match $backend {
            Backend::Scalar($simd) => $simd.run(
                #[inline(always)]
                || $work,
            ),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2($simd) => $simd.run(
                #[inline(always)]
                || $work,
            ),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512($simd) => $simd.run(
                #[inline(always)]
                || $work,
            ),
            #[cfg(target_arch = "aarch64")]
            Backend::Neon($simd) => $simd.run(
                #[inline(always)]
                || $work,
            ),
            #[cfg(target_feature = "simd128")]
            Backend::Simd128($simd) => $simd.run(
                #[inline(always)]
                || $work,
            ),
        }
    };
}
pub(super) use dispatch;
