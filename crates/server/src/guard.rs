//! Keeps other web sites out: they can neither call the routes nor frame the page.

use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::header::{self, HeaderName, HeaderValue};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use grundy_api::ProblemKind;

use crate::failure::Failure;

/// The editor writes its own style sheet into the page, so inline styles are allowed. Inline scripts are not.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; \
                      connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

const SAFETY_HEADERS: [(HeaderName, &str); 5] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-cache"),
    (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
];

pub(crate) async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    let mut response = match refusal(&request, port) {
        Some(reason) => Failure::new(StatusCode::FORBIDDEN, ProblemKind::Forbidden, reason).into_response(),
        None => next.run(request).await,
    };
    response.headers_mut().extend(SAFETY_HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

/// A site that points its own name at 127.0.0.1 shows in `Host`, and one that calls us from its page in `Origin`.
fn refusal(request: &Request, port: u16) -> Option<String> {
    let all = |name| request.headers().get_all(name).iter().map(|value| value.to_str().unwrap_or("?"));
    let mut hosts = all(header::HOST).chain(request.uri().authority().map(|authority| authority.as_str()));
    let Some(host) = hosts.next().filter(|host| is_own(host, port) && hosts.all(|other| other == *host)) else {
        return Some(format!("the Host header must be 127.0.0.1:{port} or localhost:{port}"));
    };
    let is_this_page =
        |origin: &str| origin.strip_prefix("http://").is_some_and(|rest| rest.eq_ignore_ascii_case(host));
    (!all(header::ORIGIN).all(is_this_page)).then(|| "requests from another Origin are refused".to_owned())
}

fn is_own(host: &str, port: u16) -> bool {
    let (name, asked) = host.rsplit_once(':').unwrap_or((host, "80"));
    (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && asked == port.to_string()
}
