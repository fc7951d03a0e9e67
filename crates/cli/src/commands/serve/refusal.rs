//! A request that does not reach the `api` module, or whose reply does not come back.

use hyper::StatusCode;
use serde_json::json;

pub struct Refusal {
    pub code: StatusCode,
    cause: String,
}

impl Refusal {
    pub fn new(code: StatusCode, cause: impl Into<String>) -> Self {
        Self { code, cause: cause.into() }
    }

    pub fn busy() -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "the server is busy; try again in a moment")
    }

    pub fn json(&self) -> Vec<u8> {
        let status = match self.code {
            StatusCode::SERVICE_UNAVAILABLE => "busy",
            StatusCode::INTERNAL_SERVER_ERROR => "failed",
            _ => "invalid",
        };
        json!({"status": status, "error": self.cause}).to_string().into_bytes()
    }
}
