use anyhow::{Result, bail};
use clap::Args;

#[derive(Args)]
pub struct Rate {}

impl Rate {
    pub fn run(self) -> Result<()> {
        bail!("this benchmark is not built yet")
    }
}
