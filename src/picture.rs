//! The file that `--plot` names.

use std::path::Path;

use grundy_api::text::quote;
use grundy_engine::{Error, Plot, Result};

use crate::failure::Outcome;
use crate::output::Destination;

pub struct Picture {
    destination: Destination,
    encode: fn(&Plot) -> Vec<u8>,
}

impl Picture {
    /// Fails now, not after long work, if the file is unusable or is one of `inputs`.
    pub fn new<'a>(path: &Path, inputs: impl IntoIterator<Item = &'a Path>) -> Result<Self> {
        let encode: fn(&Plot) -> Vec<u8> = match path.extension() {
            Some(ending) if ending.eq_ignore_ascii_case("svg") => |plot| plot.svg().into_bytes(),
            Some(ending) if ending.eq_ignore_ascii_case("png") => Plot::png,
            _ => {
                let name = quote(path.display());
                return Err(Error::invalid(format!("--plot needs a name that ends in .svg or .png, not {name}")));
            }
        };
        Ok(Self { destination: Destination::new(Some(path.to_owned()), inputs)?, encode })
    }

    pub fn write(&self, plot: &Plot) -> Outcome<()> {
        self.destination.write(&(self.encode)(plot))
    }
}
