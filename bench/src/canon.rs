use anyhow::{Result, bail};
use clap::Args;

#[derive(Args)]
pub struct Canon {}

impl Canon {
    pub fn run(self) -> Result<()> {
        bail!("this benchmark is not built yet")
    }
}
