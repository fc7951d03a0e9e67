//! Which instruction set the kernels use. It is chosen once, at run time.

use std::{fmt, str::FromStr, sync::LazyLock};

use crate::{
    single::tile::{Pair, Tile},
    vector::{self, Vector},
};

/// The environment variable that forces a back end.
pub const BACKEND_VARIABLE: &str = "KAGIRU_BACKEND";

/// An instruction set that this CPU has. Holding one is the proof of that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Backend(Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    U64,
    Simd128,
    Sse2,
    Neon,
    Avx2,
    Avx512,
}

const HAS_SIMD128: bool = cfg!(all(target_arch = "wasm32", target_feature = "simd128"));

/// From the slowest to the fastest.
const KINDS: [Kind; 6] =
    [Kind::U64, Kind::Simd128, Kind::Sse2, Kind::Neon, Kind::Avx2, Kind::Avx512];

impl Kind {
    const fn name(self) -> &'static str {
        match self {
            Self::U64 => "u64",
            Self::Simd128 => "simd128",
            Self::Sse2 => "sse2",
            Self::Neon => "neon",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
        }
    }

    fn is_supported(self) -> bool {
        #[cfg(target_arch = "x86_64")]
        use std::arch::is_x86_feature_detected as has;
        match self {
            // An engine without simd128 refuses the whole module, so it needs no second kernel.
            Self::U64 => !HAS_SIMD128,
            Self::Simd128 => HAS_SIMD128,
            #[cfg(target_arch = "x86_64")]
            Self::Sse2 => true,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt"),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => {
                Self::Avx2.is_supported() && has!("avx512f") && has!("avx512bw") && has!("avx512vl")
            }
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Self::Neon => true,
            _ => false,
        }
    }
}

/// Work that is written once for all back ends.
pub(crate) trait Kernel {
    type Output;

    fn run<V: Vector, T: Tile>(self) -> Self::Output;
}

impl Backend {
    /// Those that this CPU has, from the slowest to the fastest.
    pub fn available() -> impl Iterator<Item = Self> {
        KINDS.into_iter().filter(|kind| kind.is_supported()).map(Self)
    }

    /// The one that [`BACKEND_VARIABLE`] names, or the fastest if it is not set.
    pub fn from_environment() -> Result<Self, BackendError> {
        match std::env::var_os(BACKEND_VARIABLE).filter(|name| !name.is_empty()) {
            Some(name) => name.to_string_lossy().parse(),
            None => Ok(Self::fastest()),
        }
    }

    /// [`Self::from_environment`], asked once. A variable that names no usable one is ignored.
    pub fn current() -> Self {
        static CURRENT: LazyLock<Backend> =
            LazyLock::new(|| Backend::from_environment().unwrap_or_else(|_| Backend::fastest()));
        *CURRENT
    }

    fn fastest() -> Self {
        Self::available().last().unwrap_or(Self(Kind::U64))
    }

    /// Its name, as [`BACKEND_VARIABLE`] takes it.
    pub const fn name(self) -> &'static str {
        self.0.name()
    }

    /// How many puzzles the batch kernel advances at once.
    pub fn lanes(self) -> usize {
        struct Lanes;
        impl Kernel for Lanes {
            type Output = usize;

            fn run<V: Vector, T: Tile>(self) -> usize {
                V::LANES
            }
        }
        self.dispatch(Lanes)
    }

    /// Runs `work`, which must be marked `#[inline(always)]`, with these instructions on, so that the
    /// compiler can vectorise plain code with them.
    pub fn accelerated<R>(self, work: impl FnOnce() -> R) -> R {
        struct Work<F>(F);
        impl<R, F: FnOnce() -> R> Kernel for Work<F> {
            type Output = R;

            fn run<V: Vector, T: Tile>(self) -> R {
                V::accelerated(self.0)
            }
        }
        self.dispatch(Work(work))
    }

    #[inline]
    pub(crate) fn dispatch<K: Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Kind::Sse2 => kernel.run::<vector::Sse2, Pair<vector::Sse2>>(),
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 => kernel.run::<vector::Avx2, vector::Avx2>(),
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512 => kernel.run::<vector::Avx512, vector::Avx2>(),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Kind::Neon => kernel.run::<vector::Neon, Pair<vector::Neon>>(),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            _ => kernel.run::<vector::Simd128, Pair<vector::Simd128>>(),
            #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
            _ => kernel.run::<vector::Words<2>, Pair<vector::Words<2>>>(),
        }
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Backend {
    type Err = BackendError;

    fn from_str(name: &str) -> Result<Self, BackendError> {
        let plain = name.trim().replace('-', "");
        let found = Self::available().find(|backend| backend.name().eq_ignore_ascii_case(&plain));
        found.ok_or_else(|| BackendError(name.to_owned()))
    }
}

/// A name of no back end that this CPU has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{BACKEND_VARIABLE} is `{name}`, but the back ends for this CPU are {available}",
    name = .0,
    available = Backend::available().map(Backend::name).collect::<Vec<_>>().join(", ")
)]
pub struct BackendError(String);
