//! `book`.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::{
    reply::{Answer, Fault, Reply},
    request::{Request, required},
};
use crate::book::internal::{self, Description, FaultKind, Room, Seed, make, no_files};

pub fn book(mut request: Request) -> Answer {
    let refuse = |cause: &dyn ToString| Fault::in_field("manifest", cause.to_string());
    let mut description = match required("manifest", request.take("manifest"))? {
        Value::String(text) => {
            Description::read(text.as_bytes(), "<manifest>").map_err(|cause| refuse(&cause))?
        }
        keys => serde_json::from_value(keys).map_err(|cause| refuse(&cause))?,
    };
    if request.shares_memory {
        description.room = Room::for_thousands(5);
    }
    let (is_given, seed) = (request.has("seed"), request.seed()?);
    if is_given || description.has_orders() && description.seed.is_none() {
        description.seed = Some(Seed(seed));
    }
    let wants_json = request.choice("to", [(false, "pdf"), (true, "json")])? == Some(true);
    let solver = request.finish()?;
    let reply = || -> Result<Reply, internal::Fault> {
        let made = make(&description, &no_files, &solver.limits, solver.thread_count())?;
        Ok(match wants_json {
            true => Reply::json(&json!({
                "status": "made",
                "base64": BASE64_STANDARD.encode(&made.pdf),
                "pages": made.page_count,
                "manifest": made.record()?.to_toml(),
                "warnings": made.warnings,
            })),
            false => Reply { warnings: made.warnings, ..Reply::file("application/pdf", made.pdf) },
        })
    };
    reply().or_else(|fault| match fault.kind {
        FaultKind::Invalid => Err(refuse(&fault)),
        FaultKind::Unsound => {
            Ok(Reply::json(&json!({"status": "unsound", "causes": fault.causes})))
        }
        FaultKind::Stopped => Err(Fault::Timeout),
    })
}
