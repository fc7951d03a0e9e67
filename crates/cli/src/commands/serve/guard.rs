//! Keeps other sites out. A page elsewhere can send requests here, and can have its own name point
//! to this address, but it cannot forge `Origin` or `Host`.

use hyper::{
    Request, StatusCode,
    header::{HOST, ORIGIN},
};

use super::refusal::Refusal;

pub fn admit<B>(request: &Request<B>, port: u16) -> Result<(), Refusal> {
    let is_own = |authority: &str| {
        let (name, given) = authority.split_once(':').unwrap_or((authority, "80"));
        (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && given == port.to_string()
    };
    let values = |name| request.headers().get_all(name).iter().map(|value| value.to_str().ok());
    let hosts = values(HOST).chain(request.uri().authority().map(|named| Some(named.as_str())));
    if values(HOST).count() != 1 || !hosts.into_iter().all(|host| host.is_some_and(is_own)) {
        let cause = format!("the Host must be 127.0.0.1:{port} or localhost:{port}");
        return Err(Refusal::new(StatusCode::FORBIDDEN, cause));
    }
    if !values(ORIGIN)
        .all(|origin| origin.and_then(|o| o.strip_prefix("http://")).is_some_and(is_own))
    {
        return Err(Refusal::new(
            StatusCode::FORBIDDEN,
            "requests from another Origin are refused",
        ));
    }
    Ok(())
}
