use clap::Args;
use kagiru_logic::Technique;
use serde::Serialize;

use crate::status::{Failure, Status, print};

/// List the techniques, from the simplest, and then those that belong to one method
#[derive(Args)]
#[command(after_help = "Example: kagiru techniques --json")]
pub struct Techniques {
    /// Write one JSON object for each technique
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Listed {
    status: &'static str,
    name: &'static str,
    title: &'static str,
    family: &'static str,
    hodoku: Vec<&'static str>,
    uniqueness: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<u8>,
}

impl Techniques {
    pub fn run(self) -> Result<Status, Failure> {
        let mut text = String::new();
        for &technique in Technique::ALL {
            let (name, title, family) =
                (technique.name(), technique.title(), technique.family().name());
            text += &if self.json {
                serde_json::to_string(&Listed {
                    status: "listed",
                    name,
                    title,
                    family,
                    hodoku: technique.hodoku_codes().collect(),
                    uniqueness: technique.assumes_uniqueness(),
                    level: technique.level(),
                })?
            } else {
                format!("{name:32} {family:19} {title}")
            };
            text.push('\n');
        }
        print(&text)
    }
}
