//! Which vector instructions the kernels use.

use std::fmt;
use std::str::FromStr;

use grundy_text::{Error, Result, joined, quote};

/// A family of vector kernels. All give the same values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Simd {
    Scalar,
    Neon,
    Avx2,
    /// AVX-512 F and BW.
    Avx512,
}

impl Simd {
    /// Slowest first.
    const ALL: [Self; 4] = [Self::Scalar, Self::Neon, Self::Avx2, Self::Avx512];

    /// The kernels that this processor runs, slowest first.
    pub fn supported() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|simd| simd.is_supported())
    }

    /// The kernel that `GRUNDY_SIMD` forces, if it is set.
    pub fn from_env() -> Result<Option<Self>> {
        let name = std::env::var_os("GRUNDY_SIMD").filter(|name| !name.is_empty());
        let parsed = name.map(|name| name.to_string_lossy().parse::<Self>()?.require()).transpose();
        parsed.map_err(|error| error.with_note("GRUNDY_SIMD asks for it"))
    }

    pub(crate) fn best() -> Self {
        Self::supported().last().unwrap_or(Self::Scalar)
    }

    pub(crate) fn require(self) -> Result<Self> {
        if self.is_supported() {
            return Ok(self);
        }
        Err(Error::invalid(format!("this processor cannot run the {self} kernel"))
            .with_hint(format!("it can run: {}", joined(Self::supported(), ", "))))
    }

    fn is_supported(self) -> bool {
        match self {
            Self::Scalar => true,
            #[cfg(target_arch = "aarch64")]
            Self::Neon => std::arch::is_aarch64_feature_detected!("neon"),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => is_x86_feature_detected!("avx2"),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512bw"),
            _ => false,
        }
    }
}

impl fmt::Display for Simd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Scalar => "scalar",
            Self::Neon => "neon",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
        })
    }
}

impl FromStr for Simd {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::ALL.into_iter().find(|simd| name.eq_ignore_ascii_case(&simd.to_string())).ok_or_else(|| {
            Error::invalid(format!("there is no kernel named {}", quote(name)))
                .with_hint(format!("the kernels are: {}", joined(Self::ALL, ", ")))
        })
    }
}
