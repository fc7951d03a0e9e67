use anyhow::{Result, bail};
use clap::Args;

#[derive(Args)]
pub struct Enumerate {}

impl Enumerate {
    pub fn run(self) -> Result<()> {
        bail!("this benchmark is not built yet")
    }
}
