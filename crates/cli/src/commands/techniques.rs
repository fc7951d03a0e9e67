use clap::Args;
use kagiru::report::Listed;
use kagiru_logic::Technique;

use crate::status::{Failure, Status, print};

/// List the techniques, from the simplest, and then those that belong to one method
#[derive(Args)]
#[command(after_help = "Example: kagiru techniques --json")]
pub struct Techniques {
    /// Write one JSON object for each technique
    #[arg(long)]
    json: bool,
}

impl Techniques {
    pub fn run(self) -> Result<Status, Failure> {
        let mut text = String::new();
        for &technique in Technique::ALL {
            text += &if self.json {
                serde_json::to_string(&Listed::new(technique))?
            } else {
                let (name, family) = (technique.name(), technique.family().name());
                format!("{name:32} {family:19} {}", technique.title())
            };
            text.push('\n');
        }
        print(&text)
    }
}
